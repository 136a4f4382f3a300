// How each answer of the host is recognised. A proxy or a hotel's network may answer in its place.

import type { Delivery, Invitation, Picked, RequestStatus, Seating } from "../engine/types";

export type TypeGuard<T> = (body: unknown) => body is T;

/** News of a table, or the answer to a command. */
export interface Answer {
  version: number;
  stamp: string;
  table: Seating;
  page: Delivery;
  /** What has happened since the version that the request named as `looked`, if anything has. */
  meanwhile?: string[];
}

function isObject(body: unknown): body is Record<string, unknown> {
  return typeof body === "object" && body !== null && !Array.isArray(body);
}

/** The answer to a request that only changes something. */
export function isDone(body: unknown): body is object {
  return isObject(body) && Object.keys(body).length === 0;
}

export function isNews(body: unknown): body is Omit<Answer, "page"> {
  return (
    isObject(body) &&
    typeof body.version === "number" &&
    typeof body.stamp === "string" &&
    isObject(body.table) &&
    Array.isArray(body.table.seats)
  );
}

export function isAnswer(body: unknown): body is Answer {
  return isNews(body) && "page" in body && isObject(body.page);
}

export function isSeatKey(body: unknown): body is { key: string } {
  return isObject(body) && typeof body.key === "string";
}

export function isNewTable(body: unknown): body is { table: string } {
  return isObject(body) && typeof body.table === "string";
}

export function isRequestStatus(body: unknown): body is RequestStatus {
  return (
    isObject(body) &&
    typeof body.number === "number" &&
    typeof body.state === "string" &&
    typeof body.text === "string"
  );
}

export function isPicked(body: unknown): body is Picked {
  return isObject(body) && Array.isArray(body.choices);
}

export function isInvitation(body: unknown): body is Invitation {
  return isObject(body) && typeof body.link === "string" && typeof body.path === "string";
}

export function isList<Item>(body: unknown): body is Item[] {
  return Array.isArray(body) && body.every(isObject);
}
