import dagre from '@dagrejs/dagre';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A link's size is that of its label. */
export interface Shape {
  boxes: Size[];
  links: (Size & { from: number; to: number; isBack: boolean })[];
}

export interface Layout extends Size {
  /** The centre of each box. */
  boxes: Point[];
  links: { points: Point[]; label: Point }[];
}

/** The best ranking takes too long on a large graph. */
const mostBoxesToRankWell = 200;

const loopWidth = 28;

/** The library draws an edge from a box to itself across the box. */
function loopBeside({ x, y, width }: Point & Size, label: Size): Layout['links'][number] {
  const [near, far, half] = [x + width / 2, x + width / 2 + loopWidth, loopWidth / 2];
  return {
    points: [
      { x: near, y: y + half },
      { x: far, y: y + half },
      { x: far, y: y - half },
      { x: near, y: y - half },
    ],
    label: { x: far + label.width / 2, y: y + half },
  };
}

export function layOut({ boxes, links }: Shape): Layout {
  const graph = new dagre.graphlib.Graph<Partial<Size>, Size, Size>({ multigraph: true });
  const ranker = boxes.length > mostBoxesToRankWell ? 'tight-tree' : 'network-simplex';
  const room = Math.max(
    0,
    ...links.map(({ from, to, width }) => (from === to ? loopWidth + width : 0)),
  );
  const whole = {
    ranker,
    nodesep: 28 + room,
    ranksep: 36,
    marginx: 16 + room,
    marginy: 16,
    width: 0,
    height: 0,
  };
  graph.setGraph(whole);

  const nodes = boxes.map((size) => ({ ...size, x: 0, y: 0 }));
  nodes.forEach((node, index) => graph.setNode(String(index), node));
  const edges = links.map(({ from, to, isBack, width, height }, index) => {
    const edge = {
      width,
      height,
      labelpos: 'r',
      labeloffset: 4,
      points: [] as Point[],
      x: 0,
      y: 0,
    };
    if (from === to) return edge;
    // Turned round, the edges that close loops leave each header above its body.
    graph.setEdge(String(isBack ? to : from), String(isBack ? from : to), edge, String(index));
    return edge;
  });
  dagre.layout(graph);
  return {
    width: whole.width,
    height: whole.height,
    boxes: nodes,
    links: edges.map(({ points, x, y }, index) => {
      const link = links[index];
      const box = link && link.from === link.to ? nodes[link.from] : undefined;
      if (link && box) return loopBeside(box, link);
      return { points: link?.isBack ? points.toReversed() : points, label: { x, y } };
    }),
  };
}
