import { useState } from "preact/hooks";
import type { ReadReply } from "../state/replies";
import { notice } from "../state/store";
import { t } from "../text/catalogue";
import { Say } from "../text/Say";
import { Button, Checklist, type Option, Select } from "../widgets/choices";
import { Dialog } from "../widgets/Dialog";
import { chooseFile } from "../widgets/FileInput";
import { Scroller } from "../widgets/Scroller";
import { adoptOpened, type Choice, chooseAgain, opened, openText } from "./opening-files";

function Preview({ reading, choice }: { reading: ReadReply; choice: Choice }) {
  const { columns, head, label, data, doubt } = reading;
  const numeric = columns
    .filter(({ name, kind }) => name !== label && (kind === "number" || kind === "id"))
    .map(({ name }) => name);
  const features =
    choice.features ??
    data?.features ??
    columns.filter(({ name, kind }) => name !== label && kind === "number").map(({ name }) => name);
  const use = (name: string) => (name === label ? "label" : features.includes(name) ? "feature" : "left_out");
  // The preview lists only the first columns of a very wide table. The rest stay as they are.
  const unlisted = features.filter((name) => !columns.some((column) => column.name === name));
  const named = (name: string): Option<string> => [name, name];
  return (
    <section class="preview">
      <h3>{t("open.how", { rows: reading.rows, columns: reading.width })}</h3>
      <Scroller class="table">
        <table>
          <thead>
            <tr>
              {columns.map(({ name }) => (
                <th scope="col" class={use(name)}>
                  {name}
                  <small>{t(`open.${use(name)}`)}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {head.map((cells) => (
              <tr>
                {cells.map((cell, k) => (
                  <td class={use(columns[k]?.name ?? "")}>{cell.slice(0, 40)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {doubt && (
        <p class="bad" role="status">
          <Say {...doubt} />
        </p>
      )}
      <ul>
        {reading.notes.map((note) => (
          <li>
            <Say {...note} />
          </li>
        ))}
      </ul>
      <Select
        label={t("open.label_column")}
        value={label ?? ""}
        options={[
          ...(label === null ? [["", t("open.choose")] as Option<string>] : []),
          ...columns.map(({ name }) => named(name)),
        ]}
        onChange={(name) => chooseAgain({ label: name, features: null, classes: null })}
      />
      <Checklist
        label={t("open.features")}
        value={features}
        options={numeric.map(named)}
        onChange={(names) => chooseAgain({ features: [...names, ...unlisted] })}
      />
      {reading.classes.length > 0 && (
        <Checklist
          label={t("open.classes")}
          value={choice.classes ?? reading.classes.map(([name]) => name)}
          options={reading.classes.map(([name, count]) => [name, `${name} (${count})`])}
          onChange={(classes) => chooseAgain({ classes })}
        />
      )}
      <div class="row">
        <Button primary disabled={!data} onClick={adoptOpened}>
          {t("open.use")}
        </Button>
      </div>
    </section>
  );
}

export function OpenDialog() {
  const [text, setText] = useState("");
  const problem = notice.value?.tone === "bad" ? notice.value.messages[0] : undefined;
  const isInPreview = problem === opened.value?.reading.doubt;
  return (
    <Dialog title={t("open.title")} wide>
      {opened.value && <Preview {...opened.value} />}
      {opened.value && <h3>{t("open.another")}</h3>}
      <p>{t("open.lead")}</p>
      <div class="row">
        <Button primary={!opened.value} onClick={() => chooseFile("file")}>
          {t("open.file")}
        </Button>
      </div>
      <textarea
        rows={5}
        aria-label={t("open.paste")}
        placeholder={`${t("open.paste")}\n3, 3, +1\n4, 3, +1\n1, 1, -1`}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        <Button disabled={!text.trim()} onClick={() => openText(text)}>
          {t("open.read")}
        </Button>
      </div>
      {problem && !isInPreview && (
        <p class="bad" role="alert">
          <Say {...problem} />
        </p>
      )}
    </Dialog>
  );
}
