// A link holds a whole save in its fragment, which a browser sends to no server.

const prefix = "#world=";
/** Enough for a full world of the usual size, and an eighth of what Chromium takes. */
const longestMade = 250_000;
const longestRead = 2_000_000;

export const damagedLink = "This link is damaged. It may have been cut short when it was copied.";

/** Nothing if the save is too large for a link. */
export async function linkTo(save: Blob, page: string): Promise<string | undefined> {
  if ((save.size * 4) / 3 > longestMade) return undefined;
  const text = btoa(
    Array.from(new Uint8Array(await save.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(
      "",
    ),
  );
  return (
    page.replace(/#.*/, "") +
    prefix +
    text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

/** Nothing if the fragment holds no world. */
export function saveIn(fragment: string): Blob | undefined {
  if (!fragment.startsWith(prefix)) return undefined;
  if (fragment.length > longestRead)
    throw new Error("This link is too long to be a world of Alluvium's.");
  try {
    const text = atob(fragment.slice(prefix.length).replaceAll("-", "+").replaceAll("_", "/"));
    return new Blob([Uint8Array.from(text, (character) => character.charCodeAt(0))]);
  } catch {
    throw new Error(damagedLink);
  }
}
