import { useState, type ReactElement } from "react";
import type { Description, Material, SandPanel } from "../protocol.ts";
import { update, useStore } from "../store.ts";
import { send } from "../studio.ts";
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
      onClick={() => send("material", { id: material.id })}
    >
      <i style={{ backgroundImage: `conic-gradient(${quarters})` }} />
      <span>{material.name}</span>
      <small>{count}</small>
    </button>
  );
}

function Materials({ panel }: { panel: SandPanel }): ReactElement {
  const counts = useStore("readouts")?.counts;
  const [words, setWords] = useState("");
  const search = (text: string): void => {
    setWords(text);
    send("search", { words: text });
  };
  const held = panel.materials
    .flatMap((group) => group.members)
    .find(({ id }) => id === panel.material);
  const editing = (
    <>
      <Button name="Edit material" onPress={() => update({ dialog: "material" })} />
      <Button name="New material" onPress={() => update({ dialog: "newMaterial" })} />
    </>
  );
  return (
    <>
      <input
        type="search"
        className="wide-only"
        aria-label="Search the materials"
        placeholder="Press / to search"
        value={words}
        onChange={(event) => search(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" && event.key !== "Escape") return;
          if (event.key === "Enter" && words !== "") send("material", { id: panel.bestMatch });
          search("");
          event.currentTarget.blur();
        }}
      />
      <div className="materials scrolls">
        {panel.materials.length === 0 && (
          <p className="dim">No material has that in its name or its note.</p>
        )}
        {panel.materials.map(({ title, members }) => (
          <section key={title} aria-label={title}>
            <h2>{title}</h2>
            {members.map((material) => (
              <MaterialButton
                key={material.id}
                material={material}
                chosen={material.id === panel.material}
                count={counts?.[material.id]}
              />
            ))}
          </section>
        ))}
        <section className="narrow-only">{editing}</section>
      </div>
      <div className="row wide-only">{editing}</div>
      <p className="about dim wide-only">{held && `${held.name}: ${held.about}`}</p>
    </>
  );
}

export function Panel({
  description: { controls, panel, hint },
}: {
  description: Description;
}): ReactElement {
  const [tab, setTab] = useState("Materials");
  const options = controls.toolOptions;
  return (
    <aside aria-label="Tools" className={panel.kind} inert={useStore("lacksFluid")}>
      <Actions actions={controls.tools} className="tools" label="Tool" />
      <div className="options">
        {options.rows.length > 0 ? (
          <Rows section={options} />
        ) : (
          <p className="dim">{`${options.title}: ${hint}`}</p>
        )}
      </div>
      {panel.kind === "sand" && (
        <div className="row tabs">
          {["Materials", "World"].map((name) => (
            <Button key={name} name={name} active={tab === name} onPress={() => setTab(name)} />
          ))}
        </div>
      )}
      {panel.kind === "sand" && tab === "Materials" ? (
        <Materials panel={panel} />
      ) : (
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
        </div>
      )}
    </aside>
  );
}
