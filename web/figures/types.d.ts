/** The few parts of plotly's format that the book uses, so that JupyterLab can show the same data. */
export interface Trace {
  type?: string;
  mode?: string;
  name?: string;
  x: any[];
  y: any[];
  z?: any[];
  fill?: string;
  color?: string;
  xaxis?: string;
  line?: { color: string; width: number; dash?: string };
  marker?: { color: string; size: number };
}

export interface Axis {
  title: { text: string };
  range: number[];
  scaleanchor?: string;
}

export type Layout = Record<string, any>;
export type Point = [number, number];

/** A point that the reader moves: up and down only, unless it is free. */
export interface Handle {
  name: string;
  at: Point;
  free?: boolean;
}

/** What a draggable figure shows, for the handles' present places. */
export type Model = (data: any, points: Point[]) => { traces: Trace[]; readout: string };
