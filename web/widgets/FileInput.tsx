/** Hidden: a button opens it with `chooseFile`. */
export function FileInput({ id, onFile }: { id: string; onFile: (file: File) => void }) {
  function take(input: HTMLInputElement): void {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = ""; // so that the same file can be chosen again, once it is corrected
  }
  return (
    <input type="file" id={id} data-testid={id} hidden onChange={(event) => take(event.currentTarget)} />
  );
}

export const chooseFile = (id: string) => document.getElementById(id)?.click();
