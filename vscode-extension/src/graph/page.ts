// Runs in the webview. The user's text only ever becomes `textContent`.

import { type Layout, layOut, type Point, type Shape, type Size } from './layout';
import type { Drawing, FromPage, ToPage } from './messages';

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };
const host = acquireVsCodeApi();

/** These must agree with graph.css. */
const fontSize = 12;
const lineHeight = 16;
const padding = 8;
const zoomStep = 1.25;

const header = document.body.appendChild(document.createElement('header'));
const caption = header.appendChild(document.createElement('span'));
const scroller = document.body.appendChild(document.createElement('main'));
const canvas = add(scroller, 'svg');

let zoom = 1;
let shown: { name: string; content: string; shape: string; layout: Layout } | undefined;

function add(
  parent: Element,
  tag: string,
  attributes: Record<string, string | number> = {},
  text = '',
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

function setZoom(value: number): void {
  if (!shown) return;
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
  const factor = Math.min(Math.max(value, 0.01), 3) / zoom;
  zoom *= factor;
  canvas.setAttribute('width', String(shown.layout.width * zoom));
  canvas.setAttribute('height', String(shown.layout.height * zoom));
  scroller.scrollTo(
    (scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
    (scrollTop + clientHeight / 2) * factor - clientHeight / 2,
  );
}

function sizer(): (lines: string[]) => Size {
  const ruler = new OffscreenCanvas(1, 1).getContext('2d');
  if (ruler) ruler.font = `${fontSize}px ${getComputedStyle(canvas).fontFamily}`;
  return (lines) => ({
    // The width grows in steps, so that most keystrokes need no new layout.
    width: Math.ceil(Math.max(...lines.map((it) => ruler?.measureText(it).width ?? 0)) / 24) * 24,
    height: lines.length * lineHeight,
  });
}

/** Returns a path through the midpoints of the segments, which rounds the corners. */
function pathOf(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0) return `M${x},${y}`;
      return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
    })
    .join('');
}

function draw({ name, blocks, edges, marks }: Drawing): void {
  const cards = blocks.map((block, index) => {
    const own = marks.filter((it) => it.block === index);
    const lines = [
      { kind: 'name', text: block.name + (block.isLoopHeader ? '  ↻ loop' : '') },
      ...block.ops.map((text) => ({ kind: 'op', text })),
      ...[...new Set(own.map(({ code }) => code))].map((code) => ({
        kind: 'mark',
        text: `⚠ ${code}`,
      })),
    ];
    const severity = own.some(({ isError }) => isError) ? 'error' : own.length > 0 ? 'warning' : '';
    return {
      lines,
      kind: `block ${severity} ${block.loopDepth > 0 ? 'looped' : ''}`,
      tip: own.map(({ message }) => message).join('\n'),
    };
  });
  const content = JSON.stringify([name, cards, edges]);
  if (content === shown?.content) return;

  const sizeOf = sizer();
  const shape: Shape = {
    boxes: cards
      .map(({ lines }) => sizeOf(lines.map(({ text }) => text)))
      .map(({ width, height }) => ({ width: width + 2 * padding, height: height + padding })),
    links: edges.map(({ label, ...link }) => ({ ...link, ...sizeOf([label]) })),
  };
  const layout = JSON.stringify(shape) === shown?.shape ? shown.layout : layOut(shape);
  const isNew = name !== shown?.name;
  shown = { name, content, shape: JSON.stringify(shape), layout };

  caption.textContent = `@${name}: ${blocks.length} ${blocks.length === 1 ? 'block' : 'blocks'}`;
  canvas.replaceChildren();
  canvas.setAttribute('viewBox', `0 0 ${layout.width} ${layout.height}`);
  const arrow = add(canvas, 'marker', {
    id: 'arrow',
    viewBox: '0 0 8 8',
    refX: 8,
    refY: 4,
    markerWidth: 6,
    markerHeight: 6,
    orient: 'auto',
  });
  add(arrow, 'path', { d: 'M0,0L8,4L0,8z' });
  layout.links.forEach(({ points, label }, index) => {
    const edge = edges[index];
    const group = add(canvas, 'g', { class: edge?.isBack ? 'edge back' : 'edge' });
    add(group, 'path', { d: pathOf(points), 'marker-end': 'url(#arrow)' });
    if (edge?.label) add(group, 'text', { ...label }, edge.label);
  });
  cards.forEach(({ lines, kind, tip }, index) => {
    const { x = 0, y = 0 } = layout.boxes[index] ?? {};
    const { width = 0, height = 0 } = shape.boxes[index] ?? {};
    const group = add(canvas, 'g', {
      class: kind,
      role: 'button',
      tabindex: 0,
      transform: `translate(${x - width / 2},${y - height / 2})`,
    });
    if (tip) add(group, 'title', {}, tip);
    add(group, 'rect', { width, height, rx: 4 });
    lines.forEach((line, row) =>
      add(group, 'text', { class: line.kind, x: padding, y: (row + 1) * lineHeight }, line.text),
    );
    group.onclick = () => host.postMessage({ clicked: index });
    group.onkeydown = ({ key }) => key !== 'Enter' || host.postMessage({ clicked: index });
  });
  // The graph is zoomed to the page's width, as long as it stays readable.
  setZoom(isNew ? Math.max(0.7, Math.min(1, scroller.clientWidth / layout.width)) : zoom);
  if (isNew) canvas.querySelector('.block')?.scrollIntoView({ block: 'start', inline: 'center' });
}

function light(index: number): void {
  const block = canvas.querySelectorAll('.block')[index];
  if (block?.classList.contains('lit')) return;
  canvas.querySelector('.lit')?.classList.remove('lit');
  block?.classList.add('lit');
  block?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

const controls = {
  'Zoom in': () => zoom * zoomStep,
  'Zoom out': () => zoom / zoomStep,
  Fit: () =>
    shown
      ? Math.min(
          1,
          scroller.clientWidth / shown.layout.width,
          scroller.clientHeight / shown.layout.height,
        )
      : 1,
};
for (const [textContent, next] of Object.entries(controls))
  header.append(
    Object.assign(document.createElement('button'), {
      textContent,
      onclick: () => setZoom(next()),
    }),
  );

scroller.addEventListener(
  'wheel',
  (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    setZoom(zoom * zoomStep ** -Math.sign(event.deltaY));
  },
  { passive: false },
);

window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  if ('drawing' in data) draw(data.drawing);
  else if ('lit' in data) light(data.lit);
  else {
    shown = undefined;
    canvas.replaceChildren();
    caption.textContent = data.notice;
  }
});
host.postMessage('ready');
