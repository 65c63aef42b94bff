import { useEffect, useRef, type ReactElement } from "react";
import { followPointer, pixelRatio } from "../pointer.ts";
import type { Legend } from "../protocol.ts";
import { useStore } from "../store.ts";
import { attempt, mention, overlayCanvas, studio, worldCanvas } from "../studio.ts";
import { icons } from "./icons.ts";
import { ActionButton, Button } from "./widgets.tsx";

/** The canvases belong to the worker, so React only lends them a place. */
function Canvases(): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const area = holder.current!;
    area.append(worldCanvas, overlayCanvas);
    const ending = new AbortController();
    followPointer(area, ending.signal);
    const resize = (): void => {
      const box = area.getBoundingClientRect();
      const [width, height] = [box.width, box.height].map((side) =>
        Math.max(Math.round(side * pixelRatio(box)), 1),
      );
      attempt(studio.resize(width!, height!, pixelRatio(box)));
    };
    const observer = new ResizeObserver(resize);
    observer.observe(area);
    // A move to another screen changes only the pixels' size.
    addEventListener("resize", resize, { signal: ending.signal });
    return () => {
      observer.disconnect();
      ending.abort();
    };
  }, []);
  return (
    <div
      ref={holder}
      className="canvases"
      role="application"
      tabIndex={0}
      aria-label="The world. Shift and the arrows move the tool, and Enter holds it down."
    />
  );
}

function LegendCard({ legend }: { legend: Legend }): ReactElement {
  return (
    <figure className="card legend">
      <figcaption>{legend.title}</figcaption>
      <i style={{ backgroundImage: `linear-gradient(to right, ${legend.colours.join()})` }} />
      <div className="dim">
        {legend.labels.map((label) => (
          <span key={label}>{label}</span>
        ))}
      </div>
    </figure>
  );
}

function Message(): ReactElement | null {
  const message = useStore("readouts")?.message;
  return message ? <p className="card message">{message}</p> : null;
}

export function Stage(): ReactElement {
  const { notice, tip, legend, lacksFluid, navigation } = useStore("description") ?? {};
  return (
    <main>
      <Canvases />
      <Message />
      {legend && <LegendCard legend={legend} />}
      {navigation?.record.active && <p className="card recording">Recording</p>}
      {lacksFluid && navigation && (
        <div className="splash">
          <h2>The fluid needs WebGPU</h2>
          <p>
            This browser does not offer it. Try a current Chrome, Edge, Firefox or Safari with
            graphics acceleration on, at an https address; or the desktop app.
          </p>
          <ActionButton {...navigation.sand} name="Back to the sand" active />
        </div>
      )}
      {tip && (
        <div className="card tip" role="note" aria-label="Hint">
          <p>{tip}</p>
          <Button name="Next" className="flat" onPress={() => mention("nextTip", {})} />
          <Button
            name="No more hints"
            icon={icons.close}
            className="flat"
            onPress={() => mention("endTips", {})}
          />
        </div>
      )}
      {notice && (
        <div className="card notice" role="alert">
          <p>{notice}</p>
          <Button
            name="Dismiss"
            icon={icons.close}
            className="flat"
            onPress={() => mention("tell", { notice: "" })}
          />
        </div>
      )}
    </main>
  );
}
