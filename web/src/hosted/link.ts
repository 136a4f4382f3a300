// Reading a table's link or code, which a chat may have mangled or a person may have typed.

export interface TableLink {
  /** Empty if the link names no table. */
  code: string;
  /** The host's key. */
  host?: string;
  /** A seat's key. */
  key?: string;
  view?: string;
}

/** Undoes the escapes of chats and mail programs. */
function unescaped(text: string): string {
  const sign = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  return text.replace(/%(?:25)*([2-7][\da-f])/gi, sign).replaceAll("&amp;", "&");
}

/** Drops dashes, spaces and any punctuation at the end. No code has the letters O, I or L. */
function tidyCode(text: string): string {
  const [code = ""] = text.toUpperCase().match(/[\dA-Z][\dA-Z\s\p{Pd}]*/u) ?? [];
  return code
    .replace(/[^\dA-Z]/g, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
}

export function readLink(link: string): TableLink {
  const text = unescaped(link);
  const fields = new URLSearchParams(text.slice(text.indexOf("#") + 1));
  const [host, key, view] = ["host", "key", "view"].map(
    (name) => fields.get(name)?.match(/^\w+/)?.[0],
  );
  return { code: tidyCode(fields.get("table") ?? ""), host, key, view };
}

/** The code in a whole link, in a short link, or by itself. */
export function codeIn(typed: string): string {
  const lastPart =
    typed
      .replace(/[\s/]+$/, "")
      .split("/")
      .at(-1) ?? "";
  return readLink(typed).code || tidyCode(lastPart);
}

/** A code in groups of four, as people read it out. */
export const groupedCode = (code: string): string => code.replace(/(....)(?=.)/g, "$1-");
