// Added to each page that `serve` sends. The server's status in; a reload, or errors over the page, out.

import { showErrors } from "./errors.js";
import { restorePlace, savePlace } from "./place.js";

/** @typedef {{ serial: number, revision: number | null, errors: string[] }} Status */

const NAME = "kaisetsu-preview";
const RETRY_MS = 500;

/** That of the build which this page came from. */
const revision = new URL(import.meta.url).searchParams.get("revision");
const otherTabs = new BroadcastChannel(NAME);
let serial = 0;
let isLeaving = false;

/** @param {Status} status */
function receive(status) {
  if (status.serial === serial || isLeaving) return;
  serial = status.serial;
  if (status.revision === null || String(status.revision) === revision) return showErrors(status.errors);
  isLeaving = true;
  savePlace();
  location.reload();
}

/** The server holds the request until it has something newer than `serial`. */
async function ask() {
  try {
    const status = await (await fetch(`/.kaisetsu/status?after=${serial}`, { cache: "no-store" })).json();
    otherTabs.postMessage(status);
    receive(status);
  } catch {
    // The server has stopped, and may be started again.
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/** A browser opens six connections to a host, so one tab listens for all. */
async function listen() {
  await ask();
  await navigator.locks.request(NAME, async () => {
    while (!isLeaving) await ask();
  });
}

// A page inside one of the site's frames is reloaded with its parent.
if (!window.frameElement) {
  otherTabs.addEventListener("message", (event) => receive(event.data));
  restorePlace();
  listen();
}
