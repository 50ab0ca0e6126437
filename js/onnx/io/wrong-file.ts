// Recognises a file that is not what it should be: one that a user passed by mistake, or that a failed download left.
import { ScanpadError } from "../../core/errors/error.js";

/** How many bytes at the start of a file are examined. */
export const HEAD_BYTES = 1024;

/**
 * One kind of wrong file. Any bytes are valid weights, so a data file is judged by stricter patterns than a
 * file that has already failed to decode.
 */
interface WrongFile {
  /** Completes "the file is ...". */
  readonly description: string;
  /** For a file that failed to decode. */
  readonly undecodable?: RegExp;
  /** For a data file: a prefix that is too long to start real weights by chance. */
  readonly certain?: RegExp;
  /** For a data file: weights may begin like this, so it counts only if the whole head is UTF-8 text. */
  readonly likely?: RegExp;
}

const LFS_POINTER = /^version https:\/\/git-lfs/;

/** The first kind that matches counts. The patterns see one character for each byte. */
const WRONG_FILES = {
  empty: { description: "empty (0 bytes); the download may have failed", undecodable: /^$/ },
  ort: { description: "in onnxruntime's own .ort format", undecodable: /^..\0\0ORTM/s },
  lfs: {
    description: "a Git LFS pointer; fetch the real file with `git lfs pull`",
    undecodable: LFS_POINTER,
    certain: LFS_POINTER,
  },
  html: {
    description: "an HTML or XML page, perhaps a server's error page; check the address",
    undecodable: /^</,
    certain: /^<(!doctype html|html[\s>])/i,
    likely: /^(?=.{16})<(!--|\?xml|!doctype|[a-z][\w:-]*[\s>])/is,
  },
  json: {
    description: "JSON text, perhaps a server's error message; check the address",
    undecodable: /^[[{]/,
    likely: /^(\[\s*)?\{\s*"[^"]+"\s*:.|^\[\s*"[^"]{4,}"\s*[,\]]/s,
  },
  notFound: {
    description: "a server's 404 message; check the address",
    undecodable: /^(404|Not Found|Entry not found)/,
    likely: /^(404\W+)?(\w+ )?not found/i,
  },
  serverError: {
    description: "a server's error message; check the address and your access to it",
    likely:
      /^([45]\d\d\W+)?(unauthori[sz]ed|forbidden|access denied|too many requests|rate limit|bad (request|gateway)|internal server error|service (temporarily )?unavailable|gateway time)/i,
  },
  zip: {
    description:
      "a zip archive, as torch.save and numpy.savez write; unpack it, export a model to ONNX, or for a tensor use numpy.save",
    undecodable: /^PK\p{Cc}/u,
  },
  // biome-ignore lint/suspicious/noControlCharactersInRegex: gzip's signature starts with one
  gzip: { description: "compressed with gzip; unpack it first", undecodable: /^\x1f\x8b/ },
  npy: { description: "a NumPy .npy file", undecodable: /^\x93NUMPY/ },
  protobufText: { description: "protobuf text; save it in the binary format", undecodable: /^ir_version/ },
  text: {
    description: "plain text; ONNX files are binary",
    // The byte order mark of UTF-16, or no control characters, which most of protobuf's tags and lengths are.
    undecodable: /^(\xff\xfe|\xfe\xff|(?![\x80-\xbf])[\t\n\r -\xfe]+$)/,
  },
} satisfies Record<string, WrongFile>;

export type WrongFileKind = keyof typeof WRONG_FILES;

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

/** The start of a file with one character for each byte, and the same without a byte order mark and leading space. */
function headOf(file: Uint8Array): { head: string; text: string } {
  const head = String.fromCharCode(...file.subarray(0, HEAD_BYTES));
  return { head, text: head.replace(/^(\xef\xbb\xbf)?[\t\n\r ]*/, "") };
}

/**
 * Describes a data file whose first bytes show that it is not weights, and otherwise returns undefined. Servers
 * often send weights with a wrong Content-Type, so `contentType` counts only if the bytes are text.
 */
export function describeErrorPage(start: Uint8Array, contentType = ""): string | undefined {
  const { head, text } = headOf(start);
  const isText = head !== "" && UTF8_TEXT.test(head);
  const known = Object.values<WrongFile>(WRONG_FILES).find(
    ({ certain, likely }) => certain?.test(text) || (isText && likely?.test(text)),
  );
  if (known) return known.description;
  // A page may be in another encoding than UTF-8.
  if (MARKUP_TYPE.test(contentType) && (isText || (text[0] === "<" && hasNoControls(start))))
    return WRONG_FILES.html.description;
  return isText && JSON_TYPE.test(contentType) ? WRONG_FILES.json.description : undefined;
}

/** Describes a file that failed to decode, if it is recognisably of one of `kinds`. */
export function describeUndecodable(
  file: Uint8Array,
  kinds = Object.keys(WRONG_FILES) as readonly WrongFileKind[],
): string | undefined {
  const { head, text } = headOf(file);
  // A binary format may start with a byte that looks like space, so `head` is tried too. Space alone is not empty.
  const starts = text === "" ? [head] : [head, text];
  return kinds
    .map((kind): WrongFile => WRONG_FILES[kind])
    .find(({ undecodable }) => starts.some((start) => undecodable?.test(start)))?.description;
}

/** Calls `decode`. If that finds `file` invalid, and it is recognisably not what is `expected`, the error says what it is. */
export function namingWrongFile<T>(file: Uint8Array, expected: string, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    const description =
      error instanceof ScanpadError && error.code === "invalid-model" && describeUndecodable(file);
    if (!description) throw error;
    throw new ScanpadError("invalid-model", `expected ${expected}, but the file is ${description}`);
  }
}
