// Recognises the error pages and Git LFS pointers that a failed download leaves in place of a data file.
// Any bytes are valid weights, so these would otherwise be read without complaint.

/** How many bytes at the start of a file are examined. */
export const HEAD_BYTES = 1024;

const HTML = "an HTML or XML page, perhaps a server's error page; check the address";
const JSON_TEXT = "JSON text, perhaps a server's error message; check the address";

/** Prefixes that are too long to start real weights by chance. */
const CERTAIN: readonly [RegExp, string][] = [
  [/^version https:\/\/git-lfs/, "a Git LFS pointer; fetch the real file with `git lfs pull`"],
  [/^<(!doctype html|html[\s>])/i, HTML],
];

/** Weights may begin like these, so they count only if the whole head is UTF-8 text. */
const LIKELY: readonly [RegExp, string][] = [
  [/^(?=.{16})<(!--|\?xml|!doctype|[a-z][\w:-]*[\s>])/is, HTML],
  [/^(\[\s*)?\{\s*"[^"]+"\s*:.|^\[\s*"[^"]{4,}"\s*[,\]]/s, JSON_TEXT],
  [/^(404\W+)?(\w+ )?not found/i, "a server's 404 message; check the address"],
  [
    /^([45]\d\d\W+)?(unauthori[sz]ed|forbidden|access denied|too many requests|rate limit|bad (request|gateway)|internal server error|service (temporarily )?unavailable|gateway time)/i,
    "a server's error message; check the address and your access to it",
  ],
];

/** Matches UTF-8 text in a string of one character for each byte. The last sequence may be incomplete. */
const UTF8_TEXT = /^([\t\n\r -~]|[\xc2-\xf4]([\x80-\xbf]{1,3}|$))*$/;

const MARKUP_TYPE = /[/+](html|xml)\s*(;|$)/i;
const JSON_TYPE = /[/+]json\s*(;|$)/i;

function hasNoControls(bytes: Uint8Array): boolean {
  return bytes.subarray(0, HEAD_BYTES).every((byte) => byte > 31 || (byte > 8 && byte < 14));
}

/** Whether bytes from anywhere in a file could be part of an error page. For weights it is rarely true. */
export function mayBeErrorPage(bytes: Uint8Array, contentType: string): boolean {
  return hasNoControls(bytes) || MARKUP_TYPE.test(contentType) || describeErrorPage(bytes) !== undefined;
}

/**
 * Describes a file whose first bytes show that it is not weights, and otherwise returns undefined. Servers
 * often send weights with a wrong Content-Type, so `contentType` counts only if the bytes are text.
 */
export function describeErrorPage(start: Uint8Array, contentType = ""): string | undefined {
  const head = String.fromCharCode(...start.subarray(0, HEAD_BYTES));
  const text = head.replace(/^(\xef\xbb\xbf)?[\t\n\r ]*/, "");
  const isText = head !== "" && UTF8_TEXT.test(head);
  const known = [...CERTAIN, ...(isText ? LIKELY : [])].find(([pattern]) => pattern.test(text));
  if (known) return known[1];
  // A page may be in another encoding than UTF-8.
  if (MARKUP_TYPE.test(contentType) && (isText || (text[0] === "<" && hasNoControls(start)))) return HTML;
  return isText && JSON_TYPE.test(contentType) ? JSON_TEXT : undefined;
}
