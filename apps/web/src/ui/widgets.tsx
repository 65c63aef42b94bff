// The controls that the studio describes, as elements.

import { useEffect, useId, useRef, useState, type CSSProperties, type ReactElement } from "react";
import type { Action, Choice, Control, Section, Slider } from "../protocol.ts";
import { ask, send } from "../studio.ts";
import { useSliding } from "./sliding.ts";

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
  const key = keys?.[0];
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

export function ActionButton(props: Action & Omit<ButtonProps, "onPress">): ReactElement {
  return <Button {...props} onPress={() => send("operate", { id: props.id })} />;
}

export function Actions({
  actions,
  className,
  label,
  named,
}: {
  actions: Action[];
  className: string;
  label?: string;
  named?: boolean;
}): ReactElement {
  return (
    <div className={className} role="group" aria-label={label}>
      {actions.map((action) => (
        <ActionButton key={action.id} {...action} named={named} />
      ))}
    </div>
  );
}

/** The field that a slider becomes. Esc leaves the value as it was. */
function TypedNumber({ control, onEnd }: { control: Slider; onEnd: () => void }): ReactElement {
  return (
    <input
      type="number"
      step="any"
      aria-label={control.name}
      defaultValue={control.value}
      autoFocus
      onFocus={({ target }) => target.select()}
      onBlur={({ target: { valueAsNumber: value } }) => {
        if (Number.isFinite(value)) send("operate", { id: control.id, value });
        onEnd();
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== "Escape") return;
        event.preventDefault();
        if (event.key === "Escape") event.currentTarget.value = "";
        event.currentTarget.blur();
      }}
    />
  );
}

function SliderBar({ control }: { control: Slider }): ReactElement {
  const { id } = control;
  const [typing, setTyping] = useState(false);
  // A keyboard that was here before the typing comes back.
  const bar = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  useEffect(() => {
    if (!typing && hadFocus.current && document.activeElement === document.body)
      bar.current?.focus();
    hadFocus.current &&= typing;
  }, [typing]);
  const { position, text, handlers } = useSliding(control, (slide) =>
    ask("operate", { id, ...slide }),
  );
  if (typing) return <TypedNumber control={control} onEnd={() => setTyping(false)} />;
  return (
    <div
      className={control.narrow ? "slider narrow" : "slider"}
      ref={bar}
      role="slider"
      tabIndex={0}
      aria-label={control.name}
      aria-valuemin={control.min}
      aria-valuemax={control.max}
      aria-valuenow={control.value}
      aria-valuetext={text}
      title={`${control.help}\nCtrl+click to type; right-click to reset.`}
      style={{ "--share": position } as CSSProperties}
      {...handlers}
      onPointerDown={(event) => {
        if (event.button === 2) send("operate", { id });
        handlers.onPointerDown?.(event);
      }}
      onClick={(event) => setTyping(event.ctrlKey || event.metaKey)}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return handlers.onKeyDown?.(event);
        event.preventDefault();
        hadFocus.current = true;
        setTyping(true);
      }}
    >
      <span>{control.name}</span>
      <span>{text}</span>
    </div>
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
            onChange={() => send("operate", { id: control.id, value })}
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
        onChange={(event) =>
          send("operate", { id: control.id, value: Number(event.target.checked) })
        }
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
