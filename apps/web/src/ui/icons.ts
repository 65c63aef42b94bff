// The page's own. Those of the studio's actions come with them.

export const icons = {
  gallery: "M3 5h18v14H3zM3 16l6-6 5 5 3-2.5 4 3.5",
  file: "M3 6h7l2 2.5h9V19H3z",
  share: "M12 15V3.5M8 7l4-4 4 4M8 11H5v9h14v-9h-3",
  record: "M3 7h13v10H3zM16 11l5-3v8l-5-3",
  stop: "M6 6h12v12H6z",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  settings: "M4 7h16M4 12h16M4 17h16M9 4.5v5M16 9.5v5M8 14.5v5",
  help: "M8 8.5q0-4 4-4t4 3.5q0 2-2 3.3T12 15M12 18v2",
  close: "M6 6l12 12M18 6L6 18",
};
