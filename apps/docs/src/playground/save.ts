/** Hands a file to the browser's downloads. */
export function save(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read the address only once the user has answered a prompt.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
