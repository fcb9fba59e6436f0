import { useState } from "preact/hooks";
import { ApiError, call, path, send } from "../api/client.js";
import { ActionDialog } from "../parts/action-dialog.js";
import { addressOf, go } from "../parts/address.js";
import { Confirm } from "../parts/confirm.js";
import { Field } from "../parts/field.js";
import { Rename } from "../parts/rename.js";
import { libraryName } from "./library-name.js";
import { say } from "./say.js";
import { dismiss, sendingTo } from "./uploads.js";

const MAX_NAME_LENGTH = 64;
const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N} ._\-]*`;

export function NewLibrary() {
  const [isOpen, setOpen] = useState(false);
  async function create(form: FormData) {
    const body = { agentId: String(form.get("name")).trim() };
    go("documents", (await call<typeof body>("agents", { body })).agentId);
  }
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {say("newLibrary")}
      </button>
      {isOpen && (
        <ActionDialog
          title={say("newLibrary")}
          submit={{ label: say("create"), class: "primary" }}
          action={create}
          onClose={() => setOpen(false)}
        >
          <Field label={say("name")} help={say("nameRule")}>
            {(own) => <input {...own} name="name" dir="auto" required maxLength={MAX_NAME_LENGTH} pattern={NAME} />}
          </Field>
        </ActionDialog>
      )}
    </>
  );
}

export function LibraryActions({ library }: { library: string }) {
  async function change(method: "PATCH" | "DELETE", agentId?: string) {
    // The server knows nothing of the files that are yet to be sent, and they would make the library again.
    if (sendingTo([library]).length > 0) throw new ApiError({ code: "library-in-use", message: "", hint: "" });
    await send(path`agents/${library}`, { method, ...(agentId && { body: { agentId } }) });
    dismiss(library);
    location.replace(agentId ? addressOf("documents", agentId) : addressOf("documents"));
  }
  return (
    <div class="row actions">
      <Rename
        name={libraryName(library)}
        maxLength={MAX_NAME_LENGTH}
        action={(name) => change("PATCH", name.normalize("NFC"))}
      />
      <Confirm
        label={say("delete")}
        subject={libraryName(library)}
        question={say("deleteLibrary", { name: libraryName(library) })}
        detail={say("deleteDetail")}
        action={() => change("DELETE")}
      />
    </div>
  );
}
