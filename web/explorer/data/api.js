// Requests to the server that gave this page. An answer's warnings come as `notice` events on the `signal`.

import { encoded } from "./address.js";
import { askForToken, token } from "./token.js";

const REMEMBERED_MS = 60_000;
const recent = new Map();

/** The server refused, or is gone. The message is for the user. */
export class Failure extends Error {}

const asJson = (body) => ({
  method: "POST",
  body: JSON.stringify(body),
  headers: { "Content-Type": "application/json" },
});

export function get(route, values = {}, signal = undefined) {
  return withNotices(answerTo(`${route}?${encoded(values)}`, { signal }), signal);
}

export function post(route, body, signal = undefined) {
  return withNotices(answerTo(route, { ...asJson(body), signal }), signal);
}

/** Like `get`, for an answer that a view needs again at each click. */
export function remembered(route, values = {}, signal = undefined) {
  return withNotices(recall(`${route}?${encoded(values)}`, {}), signal);
}

export function rememberedPost(route, body, signal = undefined) {
  return withNotices(recall(route, asJson(body)), signal);
}

export const forget = () => recent.clear();

export const getFile = async (route, values) => (await request(`${route}?${encoded(values)}`, {})).blob();

export const sendFile = (route, values, file) =>
  request(`${route}?${encoded(values)}`, { method: "POST", body: file });

function recall(route, options) {
  const key = route + (options.body ?? "");
  if (!recent.has(key)) {
    const reply = answerTo(route, options);
    recent.set(key, reply);
    reply.then(
      () => setTimeout(() => recent.delete(key), REMEMBERED_MS),
      () => recent.delete(key),
    );
  }
  return recent.get(key);
}

async function withNotices(reply, signal) {
  const { answer, notices } = await reply;
  for (const detail of notices) signal?.dispatchEvent(new CustomEvent("notice", { detail }));
  return answer;
}

async function answerTo(route, options) {
  const response = await request(route, options);
  const answer = await response.json();
  const flags = [answer].flat().flatMap((item) => item.incomplete ?? []);
  if (flags.some(Boolean)) dispatchEvent(new Event("incomplete"));
  const behind = [answer].flat().find((item) => item.behind)?.behind;
  if (behind) dispatchEvent(new CustomEvent("behind", { detail: behind }));
  return {
    answer,
    notices: JSON.parse(decodeURIComponent(response.headers.get("Loregraph-Notices") ?? "[]")),
  };
}

async function request(route, options) {
  const sent = token();
  const headers = { ...options.headers, ...(sent && { Authorization: `Bearer ${sent}` }) };
  const response = await fetch(`api/${route}`, { ...options, headers }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Failure("The server does not answer. Start it again with `loregraph serve`.");
  });
  if (response.ok) return response;
  if (response.status === 401 && (token() !== sent || (await askForToken()))) return request(route, options);
  const failure = await response.json().catch(() => null);
  throw new Failure(
    failure?.error?.message ?? `The server answered ${response.status} ${response.statusText}.`,
  );
}
