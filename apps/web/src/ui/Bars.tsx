import type { CSSProperties, ReactElement } from "react";
import type { Description, Timeline } from "../protocol.ts";
import { useStore } from "../store.ts";
import { ask } from "../studio.ts";
import { useSliding } from "./sliding.ts";
import { ActionButton, Actions, ControlRow } from "./widgets.tsx";

export function TopBar({
  description: { controls, navigation, zoom, lacksFluid },
}: {
  description: Description;
}): ReactElement {
  return (
    <header>
      <div className="brand">
        <h1>Alluvium</h1>
        <ActionButton {...navigation.sand} />
        <ActionButton {...navigation.fluid} />
      </div>
      <nav aria-label="Worlds">
        <ActionButton {...navigation.gallery} named />
        <ActionButton {...navigation.library} named />
        <ActionButton {...navigation.file} named />
        <ActionButton {...navigation.share} named />
        <ActionButton {...navigation.record} className="flat wide-only" />
      </nav>
      <Actions actions={controls.history} className="icons" label="History" />
      <div className="view">
        {!lacksFluid && <span className="dim wide-only">{zoom}</span>}
        <Actions actions={controls.view} className="icons" label="View" />
      </div>
      <div className="icons wide-only">
        <ActionButton {...navigation.settings} />
        <ActionButton {...navigation.help} />
      </div>
    </header>
  );
}

function TimelineBar({ line }: { line: Timeline }): ReactElement {
  const { position, text, handlers } = useSliding(line, (slide) => ask("seek", slide));
  return (
    <div className="timeline">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Timeline"
        aria-valuenow={Math.round(100 * position)}
        aria-valuetext={text}
        title="Drag to go back in time"
        style={{ "--share": position } as CSSProperties}
        {...handlers}
      >
        {line.marks.map((mark, i) => (
          <i key={i} style={{ "--at": mark } as CSSProperties} />
        ))}
      </div>
      <span className="dim">{text}</span>
    </div>
  );
}

export function BottomBar({
  description: { controls, hint, lacksFluid },
}: {
  description: Description;
}): ReactElement {
  const readouts = useStore("readouts");
  return (
    <footer inert={lacksFluid}>
      <div className="transport">
        <Actions actions={controls.transport} className="icons" label="Time" />
        {readouts?.timeline ? (
          <TimelineBar line={readouts.timeline} />
        ) : (
          <span className="timeline dim">{readouts?.progress}</span>
        )}
        <div className="wide-only">
          <ControlRow control={controls.speed} />
        </div>
      </div>
      <div className="status wide-only">
        <span className="dim">{`${controls.toolOptions.title}: ${hint}`}</span>
        <span>{readouts?.reading}</span>
        <span className="dim">{readouts?.pace}</span>
      </div>
    </footer>
  );
}
