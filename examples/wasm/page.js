/** @type {any} What wasm_exec.js and main.go put on the window. */
const globals = window;
const go = new globals.Go();
const { instance } = await WebAssembly.instantiateStreaming(fetch("riposte.wasm"), go.importObject);
go.run(instance);

/** @param {string} name */
const fighter = (name) => ({ name, hp: 6, str: 12, dex: 10, wil: 10, weapon: { name: "sword", dice: "d6" } });
let state = { fighters: [fighter("Mara"), fighter("Corvin")] };

const buttons = [...document.querySelectorAll("button")];
for (const button of buttons) {
  button.disabled = false;
  button.onclick = () => {
    const actions = [button.textContent, buttons[Math.floor(Math.random() * 3)].textContent];
    const out = JSON.parse(globals.riposteRound(JSON.stringify({ state, actions })));
    const lines = out.error ?? out.account.map((/** @type {{ text: string }} */ event) => event.text).join("\n");
    document.querySelector("pre")?.append(`${lines}\n\n`);
    state = out.next ?? state;
  };
}
export {};
