// The pages of the manual's gallery that trace JavaScript, as a site of their own.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./site.js";

const folder = join(repository, "docs/gallery");

export const gallerySite = Object.fromEntries(
  readdirSync(folder).flatMap((name) => {
    const text = readFileSync(join(folder, name), "utf8");
    if (name.endsWith(".js")) return [[`docs/gallery/${name}`, text]];
    return /\.js .*trace=/.test(text) ? [[`content/${name}`, text.replace(/^````.*\n/gm, "")]] : [];
  }),
);
