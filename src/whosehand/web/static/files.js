// From a drop or a file dialog to a list of [path, file].

// A Maildir keeps sent and archived mail in folders whose names start with a dot.
const isVisible = (name) => !/^\.(?!Sent|INBOX|Archive)/.test(name);

export function chosen(input) {
  const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
  return files.filter(([path]) => path.split("/").every(isVisible));
}

export async function dropped(transfer) {
  // The browser empties the transfer at the first await.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const tops = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = [];
  for (const [entry, file] of tops) {
    if (entry?.isDirectory) await walk(entry, entry.name, found);
    else found.push([file.name, file]);
  }
  return found;
}

async function walk(entry, path, found) {
  if (entry.isFile) {
    found.push([path, await new Promise((resolve, reject) => entry.file(resolve, reject))]);
    return;
  }
  // Each call lists only some of a folder, and an empty list marks its end.
  const reader = entry.createReader();
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const child of batch) {
      if (isVisible(child.name)) await walk(child, `${path}/${child.name}`, found);
    }
  }
}
