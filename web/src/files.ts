/** Starts a download of `text` with the file name `name`. */
export function downloadText(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The import limit. Only the first puzzles of a collection are listed, so a prefix suffices. */
const MAX_BYTES = 4 << 20;

async function decompressGzip(file: Blob): Promise<Blob> {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  let output = new Blob();
  while (output.size < MAX_BYTES) {
    const { value } = await reader.read();
    if (!value) break;
    output = new Blob([output, value]);
  }
  return output;
}

/** Decodes the first `MAX_BYTES` of `source` as UTF-8 or UTF-16, after any gzip decompression. */
export async function readTextPrefix(source: Blob): Promise<string> {
  const isGzip = source instanceof File && source.name.endsWith(".gz");
  const reader = new FileReader();
  reader.readAsText((isGzip ? await decompressGzip(source) : source).slice(0, MAX_BYTES));
  return new Promise((resolve, reject) => {
    reader.onload = (): void => resolve(String(reader.result));
    reader.onerror = (): void => reject(reader.error);
  });
}
