// The site's files, in Python's file system. A folder is listed, and a file is read, only when Python first needs it.
// The build's sandbox and the reader's worker both use this, so a program meets the same files in either.

const ROOT = "/docs";
const HOME = "/home/pyodide";
const LARGEST_FILE = 20_000_000;
const EFBIG = 22, EIO = 29;

/** Paths are from the top of docs/, which is itself "".
 * @typedef {object} Published
 * @property {(folder: string) => Record<string, number | null>} list the size of each file, and null for each folder
 * @property {(file: string, size: number) => Uint8Array} read
 */

/** @param {string} folder @param {string} name */
const inside = (folder, name) => folder ? `${folder}/${name}` : name;

/** Work in a page's folder or, without one, where Pyodide starts. @param {any} FS @param {string | null} [folder] */
export const goTo = (FS, folder) => FS.chdir(typeof folder === "string" ? `${ROOT}/${folder}` : HOME);

/** Give an empty file its size now, and its bytes when it is first opened.
 * @param {any} FS @param {any} node @param {number} size @param {() => Uint8Array} read */
export function readWhenNeeded(FS, node, size, read) {
  const plain = { node_ops: node.node_ops, stream_ops: node.stream_ops };
  const load = () => {
    if (size > LARGEST_FILE) throw new FS.ErrnoError(EFBIG);
    try {
      const contents = read().slice();
      Object.assign(node, plain, { contents, usedBytes: contents.length });
    } catch {
      throw new FS.ErrnoError(EIO); // Python makes an OSError of this, and dies of any other kind.
    }
  };
  node.usedBytes = size;
  node.stream_ops = { ...plain.stream_ops, open: load };
  node.node_ops = {
    ...plain.node_ops,
    setattr(/** @type {any} */ _, /** @type {{size?: number}} */ change) {
      if (change.size === 0) Object.assign(node, plain); // It is being overwritten, so its bytes are of no use.
      else if (change.size) load();
      plain.node_ops.setattr(node, change);
    },
  };
}

/** Mount the files afresh, without what programs have written among them, and work in that `folder`.
 * @param {any} FS @param {Published} published @param {string} folder */
export function mount(FS, published, folder) {
  /** @param {any} node @param {string} path */
  function listWhenNeeded(node, path) {
    const plain = node.node_ops;
    const fill = () => {
      const entries = Object.entries(published.list(path));
      node.node_ops = plain;
      for (const [name, size] of entries.filter(([name]) => !Object.hasOwn(node.contents, name))) {
        if (size === null) listWhenNeeded(plain.mknod(node, name, node.mode), inside(path, name));
        else {readWhenNeeded(FS, plain.mknod(node, name, 0o100666), size, () =>
            published.read(inside(path, name), size));}
      }
    };
    node.node_ops = {
      ...plain,
      lookup: (/** @type {any} */ _, /** @type {string} */ name) => (fill(), FS.lookupNode(node, name)),
      readdir: () => (fill(), plain.readdir(node)),
    };
    return node;
  }

  goTo(FS);
  if (FS.analyzePath(ROOT).exists) FS.unmount(ROOT);
  else FS.mkdir(ROOT);
  // The page's own folder is made by hand: it may hold no published file, and most pages open none.
  let node = listWhenNeeded(FS.mount(FS.filesystems.MEMFS, {}, ROOT), ""), path = "";
  for (const name of folder.split("/").filter(Boolean)) {
    node = listWhenNeeded(node.node_ops.mknod(node, name, node.mode), path = inside(path, name));
  }
  goTo(FS, folder);
}
