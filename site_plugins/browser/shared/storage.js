/**
 * What the reader has typed, kept under a key of this page. Storage may be forbidden or full: we then only forget.
 * @param {"localStorage" | "sessionStorage"} area @param {string} name
 */
export function stored(area, name) {
  const key = `lesson ${location.pathname} ${name}`;
  /** @template T @param {(storage: Storage) => T} use */
  const attempt = (use) => {
    try {
      return use(globalThis[area]);
    } catch {
      return null;
    }
  };
  return {
    read: () => attempt((storage) => storage.getItem(key)),
    /** @param {string} text */
    write: (text) => attempt((storage) => storage.setItem(key, text)),
    forget: () => attempt((storage) => storage.removeItem(key)),
  };
}
