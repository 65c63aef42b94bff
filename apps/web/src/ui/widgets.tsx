// The controls that the studio describes, as elements.

import { useId, useRef, useState, type CSSProperties, type ReactElement } from "react";
import { browserKeys } from "../keyboard.ts";
import type { Action, Choice, Control, Operation, Section, Slider } from "../protocol.ts";
import { attempt } from "../store.ts";
import { studio } from "../studio.ts";

const operate = (operation: Operation): void => attempt(studio.operate(operation));

export function Icon({ path }: { path: string }): ReactElement {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

interface ButtonProps extends Partial<Action> {
  name: string;
  /** Beside its icon. */
  named?: boolean;
  className?: string;
  onPress: () => void;
}

export function Button({
  name,
  help,
  keys,
  icon,
  enabled = true,
  active,
  named,
  className,
  onPress,
}: ButtonProps): ReactElement {
  const key = keys?.find((each) => !browserKeys.has(each));
  return (
    <button
      type="button"
      className={className}
      aria-label={name}
      aria-pressed={active || undefined}
      disabled={!enabled}
      onClick={onPress}
      title={[key ? `${name} (${key})` : name, help].filter(Boolean).join("\n")}
    >
      {icon && <Icon path={icon} />}
      {(named ?? !icon) && <span>{name}</span>}
    </button>
  );
}

export function Actions({
  actions,
  className,
  label,
}: {
  actions: Action[];
  className: string;
  label?: string;
}): ReactElement {
  return (
    <div className={className} role="group" aria-label={label}>
      {actions.map((action) => (
        <Button key={action.id} {...action} onPress={() => operate({ id: action.id })} />
      ))}
    </div>
  );
}

/** While it is in use it keeps its own position, which is finer than the value's. */
function SliderBar({ control }: { control: Slider }): ReactElement {
  const [own, setOwn] = useState<{ position: number; text?: string }>();
  const held = useRef(false);
  const slide = (position: number): void => {
    setOwn((before) => ({ ...before, position }));
    attempt(
      studio
        .operate({ id: control.id, position, held: held.current })
        .then((text) => setOwn((now) => now && { ...now, text })),
    );
  };
  const { position, text = control.text } = own ?? control;
  const letGo = (): void => {
    held.current = false;
    if (own) operate({ id: control.id, position });
    setOwn(undefined);
  };
  return (
    <label
      className="slider"
      title={`${control.help}\nRight-click to reset.`}
      style={{ "--share": position } as CSSProperties}
    >
      <span>{control.name}</span>
      <span aria-hidden="true">{text}</span>
      <input
        type="range"
        max={control.steps}
        value={Math.round(position * control.steps)}
        aria-valuetext={text}
        onChange={(event) => slide(event.target.valueAsNumber / control.steps)}
        onPointerDown={() => (held.current = true)}
        onPointerUp={letGo}
        onPointerCancel={letGo}
        onBlur={() => setOwn(undefined)}
        onContextMenu={(event) => {
          event.preventDefault();
          operate({ id: control.id });
        }}
      />
    </label>
  );
}

function Choices({ control }: { control: Choice }): ReactElement {
  const group = useId();
  return (
    <div
      className="choices"
      role="radiogroup"
      aria-label={control.name || control.help}
      title={control.help}
    >
      {control.name && <span>{control.name}</span>}
      {control.choices.map((choice, value) => (
        <label key={choice}>
          <input
            type="radio"
            name={group}
            checked={value === control.value}
            onChange={() => operate({ id: control.id, value })}
          />
          {choice}
        </label>
      ))}
    </div>
  );
}

export function ControlRow({ control }: { control: Control }): ReactElement {
  if (control.kind === "slider") return <SliderBar control={control} />;
  if (control.kind === "choice") return <Choices control={control} />;
  return (
    <label className="toggle" title={control.help}>
      {control.name}
      <input
        type="checkbox"
        role="switch"
        checked={control.value !== 0}
        onChange={(event) => operate({ id: control.id, value: Number(event.target.checked) })}
      />
    </label>
  );
}

export function Rows({ section }: { section: Section }): ReactElement {
  return (
    <div className="rows">
      {section.rows.map((row) =>
        Array.isArray(row) ? (
          <Actions key={row[0]?.id} actions={row} className="row" />
        ) : (
          <ControlRow key={row.id} control={row} />
        ),
      )}
    </div>
  );
}
