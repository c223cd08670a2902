import { select } from 'd3-selection';
import { type ZoomBehavior, zoom, zoomTransform } from 'd3-zoom';
import { type RefObject, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { colourResolver, draw, type Scene } from './draw.ts';

/** The width of a cell at the closest zoom, in pixels. */
const CLOSEST = 140;

/** One finger scrolls the page until the map has been zoomed, so that a phone is not trapped on it. */
function isForMap(this: HTMLCanvasElement, event: MouseEvent | TouchEvent): boolean {
  return 'touches' in event ? event.touches.length > 1 || zoomTransform(this).k > 1 : event.button === 0;
}

export function useSize(ref: RefObject<HTMLElement | null>): [width: number, height: number] {
  const [size, setSize] = useState<[number, number]>([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize([contentRect.width, contentRect.height]));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}

/** Keeps `scene` drawn on a canvas, through zooming and changes of theme. */
export function useZoomedCanvas(
  ref: RefObject<HTMLCanvasElement | null>,
  scene: Scene | undefined,
): ZoomBehavior<HTMLCanvasElement, unknown> {
  const behaviour = useMemo(() => zoom<HTMLCanvasElement, unknown>().clickDistance(4).filter(isForMap), []);
  const [resolve, setResolve] = useState<(colour: string) => string>();

  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    select(canvas).call(behaviour).on('dblclick.zoom', null);
    const forget = (): void => setResolve(() => colourResolver(canvas));
    const [scheme, observer] = [matchMedia('(prefers-color-scheme: dark)'), new MutationObserver(forget)];
    forget();
    scheme.addEventListener('change', forget);
    observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    return () => {
      scheme.removeEventListener('change', forget);
      observer.disconnect();
    };
  }, [ref, behaviour]);

  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas || !scene || !resolve) return;
    const { pitch, height } = scene.layout;
    behaviour
      .extent([[0, 0], scene.size])
      .scaleExtent([1, Math.max(1, CLOSEST / pitch)])
      .translateExtent([
        [0, 0],
        [scene.size[0], Math.max(height, scene.size[1])],
      ])
      .on('zoom', () => draw(canvas, scene, zoomTransform(canvas), resolve));
    // Draws, and pulls the view back inside a map that has shrunk.
    behaviour.scaleBy(select(canvas), 1);
  }, [ref, behaviour, scene, resolve]);

  return behaviour;
}
