// Give the worker one job at a time, and end it if it falls silent or the reader's code runs too long.

import { address } from "../dom.js";

/** @typedef {{correct: boolean, message: string, output?: string, traceback?: string}} Result */
/** @typedef {{outputs: {text: string, latex?: string}[], traceback: string}} Shown */
/** @typedef {(words: string, share?: number) => void} Progress */
/** @typedef {{stage: "downloading" | "starting" | "ready" | "running", words?: string, share?: number}} News */

/** Seconds without news from the worker, after which it is given up. */
const PATIENCE = { downloading: 30, starting: 180, ready: 180 };
/** Seconds that the reader's code may run. An example may be a simulation, and has a Stop button. */
const LIMITS = { attempt: 10, example: 60 };

/** @type {Worker | null} */
let worker = null;
/** How far the worker has got. @type {News} */
let news;
/** After a failure Python waits to be asked for, or each key would try the download again. */
let hasFailed = false;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** The reader's code did not finish. Any other error means that Python could not be loaded. */
export class Stopped extends Error {}

/** Load Python while the reader writes. A failure shows only if it happens again at Check or Run. */
export function prepare() {
  if (!worker && !hasFailed) start();
}

function start() {
  const mine = (worker = new Worker(address("_static/web/worker.js"), { type: "module" }));
  news = { stage: "downloading" };
  mine.onerror = giveUp;
  mine.onmessage = ({ data }) => (data.stage ? (news = data) : giveUp());
  return mine;
}

function giveUp() {
  hasFailed = true;
  discard();
}

/** A static site cannot share memory with a worker, so ending it is the only way to interrupt. */
function discard() {
  if (!worker) return;
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  worker = null;
}

/**
 * Rejects if Python cannot be started, which is no verdict on the answer.
 * @param {string} name
 * @param {string} text
 * @param {Progress} progress
 * @returns {Promise<Result>}
 */
export function check(name, text, progress) {
  return inTurn("attempt", [name, text], progress).catch((error) => {
    if (error instanceof Stopped) return { correct: false, message: error.message };
    throw error;
  });
}

/**
 * Run a live example, after what it needs from the cells before it.
 * @param {string[]} earlier
 * @param {string} text
 * @param {Progress} progress
 * @param {AbortSignal} signal
 * @returns {Promise<Shown>}
 */
export function runExample(earlier, text, progress, signal) {
  return inTurn("example", [earlier, text], progress, signal);
}

/** @type {typeof ask} */
function inTurn(job, given, progress, signal) {
  const result = queue.then(() => ask(job, given, progress, signal));
  queue = result.catch(() => {});
  return result;
}

/**
 * @param {keyof LIMITS} job
 * @param {unknown[]} given
 * @param {Progress} progress
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
function ask(job, given, progress, signal) {
  if (signal?.aborted) return Promise.reject(new Stopped("Stopped."));
  return new Promise((resolve, reject) => {
    const mine = worker ?? start();
    let timer = 0;

    function stopWatching() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
    }
    /** @param {Error} error */
    function end(error) {
      stopWatching();
      if (error instanceof Stopped) discard();
      else giveUp();
      reject(error);
    }
    function onAbort() {
      end(new Stopped("Stopped."));
    }
    function wait() {
      const { stage, words, share } = news;
      if (words) progress(words, share);
      clearTimeout(timer);
      const seconds = stage === "running" ? LIMITS[job] : PATIENCE[stage];
      let error = new Error(`it had not started after ${seconds} seconds`);
      if (stage === "downloading") error = new Error(`nothing arrived for ${seconds} seconds`);
      if (stage === "running") error = new Stopped(`Stopped. Your code ran for ${seconds} seconds. Is there a loop that never ends?`);
      timer = setTimeout(end, 1000 * seconds, error);
    }

    signal?.addEventListener("abort", onAbort);
    mine.onerror = () => end(new Error("worker.js did not load, or was not served as JavaScript"));
    mine.onmessage = ({ data }) => {
      if (data.stage) {
        news = data;
        wait();
      } else if (data.result) {
        news = { stage: "ready" };
        stopWatching();
        resolve(data.result);
      } else if (news.stage === "running") end(new Stopped(`Stopped. Your code brought Python down: ${data.failure}`));
      else end(new Error(data.failure));
    };
    wait();
    mine.postMessage({ job, given });
  });
}
