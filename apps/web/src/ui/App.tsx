import type { ReactElement } from "react";
import { useStore } from "../store.ts";
import { BottomBar, TopBar } from "./Bars.tsx";
import { Dialogs } from "./Dialogs.tsx";
import { Panel } from "./Panel.tsx";
import { Stage } from "./Stage.tsx";

export function App(): ReactElement {
  const [machine, description, failure] = [
    useStore("machine"),
    useStore("description"),
    useStore("failure"),
  ];
  if (!machine || failure) {
    return (
      <div className="splash" role={failure ? "alert" : "status"}>
        <img src="icon.svg" alt="" width="96" height="96" />
        <h1>Alluvium</h1>
        <p>{failure ? `It cannot run here. ${failure}` : "Loading…"}</p>
      </div>
    );
  }
  return (
    <div className="studio">
      {/* First, so that the world is the first stop for Tab. */}
      <Stage />
      {description && <Panel description={description} />}
      {description && <TopBar description={description} />}
      {description && <BottomBar description={description} />}
      {description && <Dialogs description={description} />}
    </div>
  );
}
