/** A table of a node's pods stops here, so that it stays quick to draw. */
export const MOST_ROWS = 300;
