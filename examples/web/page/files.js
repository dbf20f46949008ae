// Pattern files coming in and going out.

const MAX_MEBIBYTES = 64;
const MAX_BYTES = MAX_MEBIBYTES * 2 ** 20;
const TOO_LARGE = `the file is over the limit of ${MAX_MEBIBYTES} MiB`;

/**
 * A file's bytes, unzipped if they are gzip.
 * @param {Blob} file
 */
export async function readFile(file) {
  if (file.size > MAX_BYTES) throw new Error(TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzip(bytes) : bytes;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function gunzip(bytes) {
  // A browser unzips each piece whole, to as much as a thousand times its size: keep them small.
  const PIECE = 16384;
  let offset = 0;
  const pieces = new ReadableStream({
    pull(stream) {
      if (offset >= bytes.length) stream.close();
      else stream.enqueue(bytes.subarray(offset, (offset += PIECE)));
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; ;) {
    const { done, value } = await reader.read().catch((cause) => {
      throw new Error("the gzip data is damaged, or has several members", { cause });
    });
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    size += value.length;
    if (size > MAX_BYTES) throw new Error(`${TOO_LARGE} when unzipped`);
    chunks.push(value);
  }
}

/**
 * @param {Blob} file
 * @param {string} title
 * @param {string} extension
 */
export function download(file, title, extension) {
  const words = title
    .slice(0, 60)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["life"];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${words.join("-")}.${extension}`;
  link.click();
  // No event tells when the browser has read it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
