// Every call to the API. A page with <meta name="countwise-token"> sends that token as the key.

import { askForKey, savedKey } from "./key.js";
import { language } from "./language.js";

const BASE = new URL("../v1/", import.meta.url);
const token = document.querySelector('meta[name="countwise-token"]')?.content;

/** A failure whose message is meant for the user. */
export class Problem extends Error {}

export async function get(path, query, signal) {
  return (await call(`${path}?${new URLSearchParams(query)}`, { signal })).json();
}

/** `body` is an object to send as JSON, or a FormData. */
export async function post(path, body, signal) {
  return (await send(path, body, signal)).json();
}

export async function postForFile(path, body, signal) {
  const response = await send(path, body, signal);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  return new File([await response.blob()], name);
}

function send(path, body, signal) {
  if (body instanceof FormData) return call(path, { method: "POST", body, signal });
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", body: JSON.stringify(body), headers, signal });
}

async function call(path, options) {
  const key = token || savedKey();
  const headers = { ...options.headers, "Accept-Language": language };
  if (key) headers.Authorization = `Bearer ${key}`;
  const response = await fetch(new URL(path, BASE), { ...options, headers }).catch(() => {
    throw new Problem("The server can’t be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  if (response.status === 401 && !token) {
    // Another call may have asked while this one was on its way.
    if (savedKey() !== key || (await askForKey())) return call(path, options);
    throw new Problem("This server needs a key. Ask the person who runs it for one.");
  }
  throw new Problem(await causeOf(response));
}

async function causeOf(response) {
  const problem = await response.json().catch(() => ({})); // a proxy's errors aren't JSON
  return problem.detail ?? `The server answered with error ${response.status}.`;
}
