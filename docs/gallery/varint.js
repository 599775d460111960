export function encode(value) {
  const bytes = [];
  while (value >= 128) {
    bytes.push(128 + (value % 128));
    value = Math.floor(value / 128);
  }
  bytes.push(value);
  return bytes;
}
