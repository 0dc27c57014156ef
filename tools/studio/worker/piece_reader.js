// Reads dropped files in pieces, and keeps the last few.

const READ_AHEAD = { least: 64 << 10, streamed: 1 << 20, most: 4 << 20, places: 4 };

/**
 * @typedef {object} Piece
 * @property {Blob} file
 * @property {number} start
 * @property {Uint8Array<ArrayBuffer>} bytes
 * @property {ReadableStreamBYOBReader} [stream] Gives what follows.
 */

class PieceReader {
  constructor() {
    /** @type {Piece[]} The latest first. */
    this.pieces = [];
    this.bytesRead = 0;
  }

  /**
   * The piece that holds a position, and the one that ends just before it.
   * @param {Blob} file
   * @param {number} position
   */
  near(file, position) {
    const near = this.pieces.filter((piece) => piece.file === file && piece.start <= position);
    return {
      holder: near.find(({ start, bytes }) => position < start + bytes.length),
      before: near.find(({ start, bytes }) => position === start + bytes.length),
    };
  }

  /** @param {Piece[]} pieces */
  keepOnly(pieces) {
    for (const piece of this.pieces)
      if (!pieces.includes(piece)) piece.stream?.cancel().catch(() => {});
    this.pieces = pieces;
  }

  /**
   * The bytes from a position on; none if `streamTo` is to bring them. A piece grows while a file
   * is read from end to end.
   * @param {Blob} file
   * @param {number} position
   */
  bytesAt(file, position) {
    const { holder, before } = this.near(file, position);
    if (holder) return holder.bytes.subarray(position - holder.start);
    if (before?.stream) return new Uint8Array();

    const size = Math.min(before ? 2 * before.bytes.length : READ_AHEAD.least, READ_AHEAD.most);
    const slice = file.slice(position, position + size);
    const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice));
    if (!bytes.length) throw new Error("The file has shrunk.");
    const kept = this.pieces.filter((piece) => piece !== before).slice(0, READ_AHEAD.places - 1);
    this.keepOnly([{ file, start: position, bytes }, ...kept]);
    this.bytesRead += bytes.length;
    return bytes;
  }

  /**
   * Turns a long run of reads into a stream. That fills one buffer again and again, where
   * FileReaderSync leaves hundreds of megabytes to the garbage collector, and it reads on while
   * the engine works.
   * @param {Blob} file
   * @param {number} position
   */
  async streamTo(file, position) {
    const { holder, before: piece } = this.near(file, position);
    if (holder || !piece || piece.bytes.buffer.byteLength < READ_AHEAD.streamed) return;
    piece.stream ??= file.slice(position).stream().getReader({ mode: "byob" });
    const read = await piece.stream.read(new Uint8Array(piece.bytes.buffer)).catch(() => null);
    // Without the piece, bytesAt meets the fault itself.
    if (!read?.value?.length) return this.keepOnly(this.pieces.filter((other) => other !== piece));
    Object.assign(piece, { start: position, bytes: read.value });
    this.bytesRead += read.value.length;
  }
}
