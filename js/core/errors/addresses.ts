// Keeps the secret parts of an address out of error messages, which end up in logs.

/**
 * The user name and password of an address. The second form is a password with an unescaped "/", "?" or
 * "#" in it, which is told from a port by not being a number.
 */
const USER_INFO = /\/\/(?:[^/?#]*|[^/?#:[]*:(?!\d*[/?#]).*)@/gs;

/**
 * Removes the credentials, query and fragment from an address: "https://me:key@host/m.onnx?sig=1" becomes
 * "https://host/m.onnx?...". `text` may also be a message that quotes an address. Nothing shows where a
 * malformed query ends, so the rest of such a message goes too.
 */
export function redact(text: string): string {
  return text.replace(USER_INFO, "//").replace(/([?#]).+/s, "$1...");
}

/** As `redact`, for text that is usually something else, such as a path, in which "#" is harmless. */
export function redactIfAddress(text: string): string {
  return /:\/\/|^\/\/|\?[\w.-]+=/.test(text) ? redact(text) : text;
}
