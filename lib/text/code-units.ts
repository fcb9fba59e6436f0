const shared = Buffer.alloc(2 ** 17);

/**
 * A text's UTF-16 code units, which a loop reads several times faster than it calls `charCodeAt`. The next call may
 * overwrite them.
 */
export function codeUnitsOf(text: string): Uint16Array {
  const bytes = 2 * text.length > shared.length ? Buffer.alloc(2 * text.length) : shared;
  bytes.write(text, "utf16le");
  return new Uint16Array(bytes.buffer, 0, text.length);
}
