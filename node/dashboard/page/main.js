// Shows the node's updates and sends the buttons' orders. Whatever a user may have written is set as text.

import { Chart, drawMap } from "./canvas.js";

const STALE = 1.2; // seconds without a picture
const RETRY = 1500; // milliseconds

const $ = (id) => document.getElementById(id);
const chart = new Chart();
let events, retry;
let latest = null; // the newest update
let undrawn = null; // the newest moment, until it is drawn
let pictured = -Infinity; // when it came
let scheduled = false;

// connect listens only while the tab is visible, so that the node draws nothing for nobody.
function connect() {
  events?.close();
  clearTimeout(retry);
  if (document.hidden) return;
  events = new EventSource(`events?camera=${Math.max($("cameras").selectedIndex, 0)}`);
  events.onmessage = ({ data }) => receive(JSON.parse(data));
  events.onerror = () => {
    events.close();
    retry = setTimeout(connect, RETRY);
    receive(null);
  };
}

function receive(update) {
  latest = update;
  if (update?.moment) {
    undrawn = update.moment;
    pictured = update.seconds;
    chart.add(update.seconds, update.moment);
  } else if (!update) {
    pictured = -Infinity;
  }
  if (!scheduled) requestAnimationFrame(draw);
  scheduled = true;
}

function draw() {
  scheduled = false;
  if (undrawn) drawMoment(undrawn);
  undrawn = null;
  const stale = latest !== null && latest.seconds - pictured > STALE;
  document.body.classList.toggle("stale", stale);
  for (const button of document.querySelectorAll("button")) button.disabled = !latest;
  const state = describe(latest?.status, stale);
  say("state", state);
  $("state").classList.toggle("well", state === "Watching");
  if (!latest) return say("problem", "Limbic has stopped, or too many browsers are watching. This page keeps trying.");
  drawHealth(latest.status.Cameras ?? []);
  drawCaption(latest.caption);
  chart.draw($("chart"), latest.seconds);
}

// say leaves unchanged text alone, so that screen readers do not repeat it and it can be selected.
function say(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function describe(status, stale) {
  if (!status) return "Not connected";
  if (status.Cameras && !status.Active) return "Inactive";
  if (status.Held) return "Motors held";
  return stale ? "No frames" : "Watching";
}

function drawMoment({ response, view, edges, face, maps }) {
  $("view").src = `data:image/jpeg;base64,${view}`;
  $("edges").src = `data:image/png;base64,${edges}`;
  $("face").replaceChildren(new DOMParser().parseFromString(face, "image/svg+xml").documentElement);
  $("face").title = Object.entries(response.joints).map(([name, at]) => `${name}: ${at.toFixed(2)}`).join("\n");
  say("emotion", response.emotion);
  $("emotion").className = response.emotion;
  for (const meter of document.querySelectorAll("#meters dd")) {
    const value = response[meter.dataset.key];
    meter.style.setProperty("--value", value);
    meter.querySelector("output").textContent = value.toFixed(2);
  }
  for (const map of maps) drawMap($(map.Name), map);
}

function drawHealth(cameras) {
  const list = $("cameras");
  if (cameras.map((camera) => camera.Topic).join() !== [...list.options].map((option) => option.value).join()) {
    const chosen = list.selectedIndex;
    list.replaceChildren(...cameras.map((camera) => new Option(camera.Topic, camera.Topic)));
    if (chosen > 0) connect();
  }
  list.disabled = cameras.length < 2;
  const camera = cameras[list.selectedIndex];
  say("problem", camera?.Problem ?? "");
  if (!camera) return;
  const milliseconds = (ns, digits) => (camera.Rate && ns && Math.abs(ns) < 1e11 ? `${(ns / 1e6).toFixed(digits)} ms` : "–");
  say("rate", camera.Rate.toFixed(0));
  say("compute", milliseconds(camera.Compute, 2));
  say("age", milliseconds(camera.StampAge, 0));
  say("dropped", String(camera.Dropped + camera.Skipped));
}

function drawCaption(caption) {
  say("chapter", caption?.chapters ? `${caption.chapter}/${caption.chapters}` : "");
  say("title", caption?.title ?? "");
  say("text", caption?.text ?? "");
}

async function press({ path, done, confirm: question }) {
  if (question && !confirm(question)) return;
  say("receipt", "");
  try {
    const reply = await fetch(path, { method: "POST" });
    say("receipt", reply.ok ? done : await reply.text());
  } catch {
    say("receipt", "Limbic did not answer.");
  }
}

for (const button of document.querySelectorAll("button")) button.onclick = () => press(button.dataset);
$("cameras").onchange = connect;
document.onvisibilitychange = connect;
connect();
