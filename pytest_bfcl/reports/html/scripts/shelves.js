// Reads the compressed blocks that shelves.py writes, each when it is first needed.

const unpacked = new Map();

function blocksOf(shelf) {
  return [...document.querySelectorAll(`#bfcl script[data-shelf="${shelf}"]`)];
}

async function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).text()).split("\n");
}

function linesOf(block) {
  if (!unpacked.has(block)) unpacked.set(block, inflate(block.textContent));
  return unpacked.get(block);
}

async function record(shelf, number) {
  const block = blocksOf(shelf).findLast((each) => each.dataset.first <= number);
  return JSON.parse((await linesOf(block))[number - block.dataset.first]);
}

function records(shelf, numbers = []) {
  return Promise.all(numbers.map((number) => record(shelf, number)));
}

async function allRecords(shelf, convert) {
  const lines = (await Promise.all(blocksOf(shelf).map(linesOf))).flat();
  return lines.map((line, number) => convert(JSON.parse(line), number));
}

function once(make) {
  let made;
  return () => (made ??= make());
}

const allRows = once(() => allRecords("rows", (row, number) => Object.assign(row, { number })));
