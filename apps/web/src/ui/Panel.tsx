import { useEffect, useRef, useState, type ReactElement } from "react";
import type { Description, Material, Palette } from "../protocol.ts";
import { useStore } from "../store.ts";
import { mention } from "../studio.ts";
import { Actions, Button, ControlRow, Rows } from "./widgets.tsx";

function MaterialButton({
  material,
  chosen,
  count,
}: {
  material: Material;
  chosen: boolean;
  count?: string;
}): ReactElement {
  const quarters = material.shades.map((shade, i) => `${shade} ${25 * i}% ${25 * (i + 1)}%`).join();
  return (
    <button
      type="button"
      aria-label={material.name}
      aria-pressed={chosen}
      title={material.about}
      onClick={() => mention("material", { id: material.id })}
    >
      <i style={{ backgroundImage: `conic-gradient(${quarters})` }} />
      <span>{material.name}</span>
      <small>{count}</small>
    </button>
  );
}

/** What is being typed is ahead of what the session has. */
function Search({ searched, focused }: { searched: string; focused: number }): ReactElement {
  const [typed, setTyped] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (focused > 0) field.current?.focus();
  }, [focused]);
  return (
    <input
      ref={field}
      type="search"
      className="wide-only"
      aria-label="Search the materials"
      placeholder="Press / to search"
      value={typed ?? searched}
      onChange={({ target: { value } }) => {
        setTyped(value);
        mention("search", { words: value, choose: false });
      }}
      onBlur={() => setTyped(undefined)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== "Escape") return;
        event.preventDefault();
        mention("search", {
          words: event.key === "Enter" ? event.currentTarget.value : "",
          choose: true,
        });
        event.currentTarget.blur();
      }}
    />
  );
}

function Materials({ palette }: { palette: Palette }): ReactElement {
  const counts = useStore("readouts")?.counts;
  return (
    <>
      <div className="materials scrolls">
        {palette.groups.length === 0 && (
          <p className="dim">No material has that in its name or its note.</p>
        )}
        {palette.groups.map(({ title, members }) => (
          <section key={title} aria-label={title}>
            <h2>{title}</h2>
            {members.map((material) => (
              <MaterialButton
                key={material.id}
                material={material}
                chosen={material.id === palette.held}
                count={counts?.find(({ id }) => id === material.id)?.short}
              />
            ))}
          </section>
        ))}
        <Actions actions={palette.actions} className="narrow-only" />
      </div>
      <Actions actions={palette.actions} className="row wide-only" />
      <p className="about dim wide-only">{palette.about}</p>
    </>
  );
}

function Counts(): ReactElement {
  return (
    <dl className="counts" aria-label="Cells">
      {useStore("readouts")?.counts.map(({ id, name, cells }) => (
        <div key={id}>
          <dt>{name}</dt>
          <dd className="dim">{cells}</dd>
        </div>
      ))}
    </dl>
  );
}

function Sections({ description: { controls } }: { description: Description }): ReactElement {
  return (
    <div className="rows scrolls">
      <div className="narrow-only">
        <ControlRow control={controls.speed} />
      </div>
      {controls.sections.map((section) =>
        controls.sections.length === 1 ? (
          <Rows key={section.title} section={section} />
        ) : (
          <details key={section.title} open={section.open}>
            <summary>{section.title}</summary>
            <Rows section={section} />
          </details>
        ),
      )}
      <Counts />
    </div>
  );
}

function SandTabs({
  description,
  palette,
}: {
  description: Description;
  palette: Palette;
}): ReactElement {
  // A search that is asked for after a tab was chosen turns to the materials, and gets the keyboard.
  const [chosen, choose] = useState({ tab: "Materials", searches: palette.searches });
  const searches = palette.searches - chosen.searches;
  const tab = searches > 0 ? "Materials" : chosen.tab;
  return (
    <>
      <div className="row tabs">
        {["Materials", "World"].map((name) => (
          <Button
            key={name}
            name={name}
            active={tab === name}
            onPress={() => choose({ tab: name, searches: palette.searches })}
          />
        ))}
      </div>
      {tab === "Materials" && <Search searched={palette.searched} focused={searches} />}
      {tab === "Materials" ? (
        <Materials palette={palette} />
      ) : (
        <Sections description={description} />
      )}
    </>
  );
}

export function Panel({ description }: { description: Description }): ReactElement {
  const { controls, palette, hint, lacksFluid } = description;
  const options = controls.toolOptions;
  return (
    <aside
      aria-label="Tools"
      className={palette || lacksFluid ? "sand" : "fluid"}
      inert={lacksFluid}
    >
      <Actions actions={controls.tools} className="tools" label="Tool" named />
      <div className="options">
        {options.rows.length > 0 ? (
          <Rows section={options} />
        ) : (
          <p className="dim">{`${options.title}: ${hint}`}</p>
        )}
      </div>
      {palette ? (
        <SandTabs description={description} palette={palette} />
      ) : (
        <Sections description={description} />
      )}
    </aside>
  );
}
