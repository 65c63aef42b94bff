import { useState, type CSSProperties, type ReactElement } from "react";
import { showWorld, toggleRecording } from "../files.ts";
import type { Description, Timeline } from "../protocol.ts";
import { update, useStore, type DialogName } from "../store.ts";
import { send } from "../studio.ts";
import { icons } from "./icons.ts";
import { Actions, Button, ControlRow } from "./widgets.tsx";

const opens = (dialog: DialogName) => (): void => update({ dialog });

export function RecordButton({
  named,
  className,
}: {
  named?: boolean;
  className?: string;
}): ReactElement {
  const recording = useStore("recording");
  const press = (): void => {
    update({ dialog: undefined });
    toggleRecording();
  };
  return (
    <Button
      name={recording ? "Stop recording" : "Record a clip"}
      icon={recording ? icons.stop : icons.record}
      keys={["F9"]}
      active={recording}
      named={named}
      className={className}
      onPress={press}
    />
  );
}

export function TopBar({
  description: { controls, panel },
}: {
  description: Description;
}): ReactElement {
  const shown = useStore("lacksFluid") ? "fluid" : panel.kind;
  return (
    <header>
      <div className="brand">
        <h1>Alluvium</h1>
        <Button name="Sand" active={shown === "sand"} onPress={() => showWorld("sand")} />
        <Button name="Fluid" active={shown === "fluid"} onPress={() => showWorld("fluid")} />
      </div>
      <nav aria-label="Worlds">
        <Button name="Scenes" icon={icons.gallery} keys={["G"]} named onPress={opens("gallery")} />
        <Button name="File" icon={icons.file} named onPress={opens("file")} />
        <Button name="Share" icon={icons.share} named onPress={opens("share")} />
        <RecordButton className="flat wide-only" />
      </nav>
      <Actions actions={controls.history} className="icons" label="History" />
      <div className="view">
        {panel.kind === "sand" && <span className="dim wide-only">{panel.zoom}</span>}
        <Actions actions={controls.view} className="icons" label="View" />
      </div>
      <div className="icons wide-only">
        <Button
          name="Settings"
          icon={icons.settings}
          keys={["Ctrl+,"]}
          onPress={opens("settings")}
        />
        <Button name="Help" icon={icons.help} keys={["F1"]} onPress={opens("help")} />
      </div>
    </header>
  );
}

function TimelineBar({ line }: { line: Timeline }): ReactElement {
  const [dragged, setDragged] = useState<number>();
  const shareOf = (time: number): number =>
    line.latest > line.earliest ? (time - line.earliest) / (line.latest - line.earliest) : 1;
  const now = dragged ?? line.now;
  const seek = (time: number): void => {
    setDragged(time);
    send("seek", { time });
  };
  const letGo = (): void => setDragged(undefined);
  return (
    <div className="timeline">
      <div style={{ "--share": shareOf(now) } as CSSProperties}>
        {[...new Set(line.actions)].map((time) => (
          <i key={time} style={{ "--at": shareOf(time) } as CSSProperties} />
        ))}
        <input
          type="range"
          aria-label="Timeline"
          title="Drag to go back in time"
          aria-valuetext={line.text}
          min={line.earliest}
          max={line.latest}
          value={now}
          onChange={(event) => seek(event.target.valueAsNumber)}
          onPointerUp={letGo}
          onKeyUp={letGo}
          onBlur={letGo}
        />
      </div>
      <span className="dim">{line.text}</span>
    </div>
  );
}

export function BottomBar({
  description: { controls, hint },
}: {
  description: Description;
}): ReactElement {
  const readouts = useStore("readouts");
  return (
    <footer>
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
