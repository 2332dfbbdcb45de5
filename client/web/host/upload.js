// Sending a file to the hall in chunks.
import { ask, HallError } from "../net/connection.js";
import { t } from "../ui/language.js";

export const CHUNK_BYTES = 45_000;

/** Send `request` with each chunk, and return the reply to the last.
 * @param {Blob} file @param {Wire.ReadRoster | Wire.Restore} request */
export async function uploadFile(file, request) {
  for (let offset = 0; ; offset += CHUNK_BYTES) {
    const data = await readAsBase64(file.slice(offset, offset + CHUNK_BYTES));
    const more = offset + CHUNK_BYTES < file.size;
    const reply = await ask({ ...request, data, offset, more });
    if (!more) return reply;
  }
}

/** @param {Blob} chunk */
async function readAsBase64(chunk) {
  const bytes = await chunk.arrayBuffer().catch(() => {
    const message = t("The file has changed or moved. Choose it again.");
    throw new HallError({ code: "bad_request", message });
  });
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}
