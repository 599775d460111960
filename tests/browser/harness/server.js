// A plain static host, like GitHub Pages. Takes a folder, and returns its URL on 127.0.0.1.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** `base` starts and ends with `/`. Whatever is missing gets the folder's 404.html. */
export async function serveFolder(folder, { base = "/sub/path/", headers = {} } = {}) {
  const read = (name) => readFile(join(folder, normalize(`/${name}`))).catch(() => null);
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname);
    const name = (path.endsWith("/") ? `${path}index.html` : path).slice(base.length);
    const body = path.startsWith(base) ? await read(name) : null;
    const type = TYPES[body ? extname(name) : ".html"] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, ...headers });
    response.end(body ?? (await read("404.html")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  };
}
