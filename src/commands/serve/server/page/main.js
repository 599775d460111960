// Added to each page that `serve` sends. Takes the server's status, and reloads the page or shows errors over it.

import { explainDiagrams, showErrors, showStopped } from "./errors.js";
import { restorePlace, savePlace } from "./place.js";

/** @typedef {{ serial: number, revision: number | null, errors: string[] }} Status */

const NAME = "kaisetsu-preview";
const RETRY_MS = 500;

/** The revision of the build that this page came from. */
const revision = new URL(import.meta.url).searchParams.get("revision");
const otherTabs = new BroadcastChannel(NAME);
let serial = 0;
let isLeaving = false;
let failures = 0;

/** @param {Status | null} status Null when the server does not answer. */
function receive(status) {
  showStopped(status === null);
  if (status === null || status.serial === serial || isLeaving) return;
  serial = status.serial;
  if (status.revision === null || String(status.revision) === revision) return showErrors(status.errors);
  isLeaving = true;
  savePlace();
  location.reload();
}

/** The server holds the request until it has something newer than `serial`. */
async function ask() {
  try {
    // After a failure, the answer must come at once even if nothing has changed.
    const after = failures > 0 ? 0 : serial;
    const status = await (await fetch(`/.kaisetsu/status?after=${after}`, { cache: "no-store" })).json();
    failures = 0;
    otherTabs.postMessage(status);
    receive(status);
  } catch {
    // Leaving the page also ends a request, so only a second failure means that the server has stopped.
    if (++failures > 1) {
      otherTabs.postMessage(null);
      receive(null);
    }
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
  explainDiagrams();
  restorePlace();
  listen();
}
