export interface ChosenFile {
  file: File;
  /** With its folders, since a library takes two files of one name for versions of one document. */
  name: string;
}

/** A folder's hidden files, and those that a desktop or an open Office document leaves there. */
const UNSEEN = /^(?:\.|~\$|Thumbs\.db$|desktop\.ini$)/i;

const isSeen = (parts: string[]) => !parts.slice(1).some((part) => UNSEEN.test(part));
const named = (file: File, parts: string[]): ChosenFile => ({ file, name: parts.join(" › ") });

export const pickedFiles = (files: FileList | null): ChosenFile[] =>
  [...(files ?? [])].flatMap((file) => {
    const parts = (file.webkitRelativePath || file.name).split("/");
    return isSeen(parts) ? named(file, parts) : [];
  });

async function filesIn(entry: FileSystemEntry): Promise<ChosenFile[]> {
  const parts = entry.fullPath.split("/").filter(Boolean);
  if (!isSeen(parts)) return [];
  if (entry.isFile) return [named(await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)), parts)];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: ChosenFile[] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return found;
    for (const inner of entries) found.push(...(await filesIn(inner)));
  }
}

/** A drop's items can be read only during its event. One that is on no disk, such as an attachment, has no entry. */
export async function droppedFiles({ items }: DataTransfer): Promise<ChosenFile[]> {
  const reading = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [named(file, [file.name])] : [];
  });
  return (await Promise.all(reading)).flat();
}
