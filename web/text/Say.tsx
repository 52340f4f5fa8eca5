import type { Message } from "../state/replies";
import { spans } from "./catalogue";
import { Tex } from "./Tex";

const PUNCTUATION = /^[,.:;，。：；、）]?/;
/** In characters of TeX. A longer formula may need to break across lines. */
const LONGEST_UNBROKEN = 45;

export function Say({ id, values = {} }: { id: string; values?: Message["values"] }) {
  const parts = spans({ id, values });
  // A browser would gladly start a line with the comma that follows a formula, so the two are tied.
  const tied = (place: number) => {
    const [formula, next] = [parts[place], parts[place + 1]];
    const isShort = formula?.kind === "math" && formula.content.length <= LONGEST_UNBROKEN;
    return (isShort && next?.kind === "text" && PUNCTUATION.exec(next.content)?.[0]) || "";
  };
  return (
    <>
      {parts.map(({ kind, content }, place) => {
        if (kind === "text") return content.slice(tied(place - 1).length);
        if (kind === "strong") return <strong>{content}</strong>;
        return (
          <span class={tied(place) ? "tied" : undefined}>
            <Tex source={content} />
            {tied(place)}
          </span>
        );
      })}
    </>
  );
}
