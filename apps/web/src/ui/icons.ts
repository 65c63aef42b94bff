/** The page's own. Those of the studio's actions come with them. */
export const icons = {
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  close: "M6 6l12 12M18 6L6 18",
};
