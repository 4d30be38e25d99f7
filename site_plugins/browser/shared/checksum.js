/** FNV-1a, on 32 bits. It tells texts apart, and is no secret: crypto.subtle is not there over plain HTTP.
 * @param {string} text */
export function checksum(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
