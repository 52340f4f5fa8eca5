import type { Message } from "../state/replies";
import { spans } from "./catalogue";
import { Tex } from "./Tex";

export function Say({ id, values = {} }: { id: string; values?: Message["values"] }) {
  return (
    <>
      {spans({ id, values }).map(({ kind, content }) => {
        if (kind === "math") return <Tex source={content} />;
        return kind === "strong" ? <strong>{content}</strong> : content;
      })}
    </>
  );
}
