import type { JSX } from "preact";

const PATHS = {
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  undo: "M8 5L3 10l5 5M3 10h12a5 5 0 010 10h-4",
  mask: "M2 9q10-4 20 0c0 9-7 9-10 5-3 4-10 4-10-5zM6.5 11.5h2M15.5 11.5h2",
  close: "M6 6l12 12M18 6L6 18",
  erase: "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  menu: "M4 7h16M4 12h16M4 17h16",
  sound: "M4 9h4l5-4v14l-5-4H4zM16 9q2 3 0 6M19 6q4 6 0 12",
  silent: "M4 9h4l5-4v14l-5-4H4zM17 9l5 6M22 9l-5 6",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  cards: "M9 3h11v15H9zM5 7v14h11",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  help: "M8.5 8.5a3.5 3.5 0 115 3.2c-1 .6-1.5 1.3-1.5 2.8M12 19v.5",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  flag: "M5 21V4h13l-3 4 3 4H5",
  people:
    "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2 20c0-7 14-7 14 0M16 4.5c4 1 4 5 0 6M19 15c2 1 3 3 3 5",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  share: "M12 15V3M8 7l4-4 4 4M5 12v9h14v-9",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
