// Reads back what pack.rs wrote.

async function unpackBytes(packed) {
  const text = atob(packed);
  const deflated = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
  // A Blob or a Response would wait for the event loop. Without them Chromium is done before the
  // page counts as loaded, which is when it prints from a command line.
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  writer.write(deflated);
  writer.close();
  const chunks = [];
  for (let read; !(read = await reader.read()).done; ) chunks.push(read.value);
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}

async function unpackText(packed) {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await unpackBytes(packed));
}
