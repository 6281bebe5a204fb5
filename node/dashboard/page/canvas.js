// The page's two kinds of drawing: the fear chart and the maps.

const SPAN = 30; // seconds of history
const GAP = 1.5; // a longer silence breaks the lines

const palette = getComputedStyle(document.documentElement);
const ink = (name) => palette.getPropertyValue(`--${name}`);

// blank clears a canvas and gives a context that counts in CSS pixels.
function blank(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}

export function drawMap(canvas, { Name, Side, Levels }) {
  const { pen, width } = blank(canvas);
  const cell = width / Side;
  Levels.forEach((level, i) => {
    const square = [(i % Side) * cell + 0.5, Math.floor(i / Side) * cell + 0.5, cell - 1, cell - 1];
    pen.globalAlpha = 0.07 + 0.93 * level;
    pen.fillStyle = ink({ LP: "fast", AM: "fear" }[Name] ?? "slow");
    pen.fillRect(...square);
  });
}

export class Chart {
  samples = [];

  add(seconds, { response, stimuli }) {
    if (seconds < this.samples.at(-1)?.seconds) this.samples = []; // the node has restarted
    const last = this.samples.at(-1);
    const fresh = !last || seconds - last.seconds > GAP;
    const { fear, fear_fast: fast, fear_slow: slow } = response;
    this.samples.push({ seconds, fear, fast, slow, stimuli, fresh, stimulus: !fresh && stimuli > last.stimuli });
    while (this.samples[0].seconds < seconds - SPAN) this.samples.shift();
  }

  draw(canvas, now) {
    const { pen, width, height } = blank(canvas);
    const [left, top, bottom] = [26, 6, height - 20];
    const x = (seconds) => width - ((now - seconds) / SPAN) * (width - left);
    const y = (level) => bottom - level * (bottom - top);

    pen.font = "11px system-ui, sans-serif";
    pen.textAlign = "right";
    for (const level of [0, 0.5, 1]) {
      pen.fillStyle = ink("line");
      pen.fillRect(left, y(level), width, 1);
      pen.fillStyle = ink("quiet");
      pen.fillText(level, left - 6, y(level) + 4);
    }
    for (let ago = 0; ago < SPAN; ago += 5) pen.fillText(ago ? `−${ago} s` : "now", x(now - ago), height - 4);

    const samples = this.samples.filter((sample) => x(sample.seconds) >= left);
    pen.fillStyle = ink("stimulus");
    for (const sample of samples) if (sample.stimulus) pen.fillRect(x(sample.seconds) - 1, top, 2, bottom - top);
    pen.beginPath();
    samples.forEach((sample, i) => {
      if (sample.fresh || i === 0) pen.moveTo(x(sample.seconds), bottom);
      pen.lineTo(x(sample.seconds), y(sample.fear));
      if (samples[i + 1]?.fresh ?? true) pen.lineTo(x(sample.seconds), bottom);
    });
    pen.fillStyle = `${ink("fear")}70`;
    pen.fill();
    pen.lineJoin = "round";
    for (const [route, thickness] of [["fast", 3.5], ["slow", 1.5]]) {
      pen.beginPath();
      for (const sample of samples) pen[sample.fresh ? "moveTo" : "lineTo"](x(sample.seconds), y(sample[route]));
      pen.strokeStyle = ink(route);
      pen.lineWidth = thickness;
      pen.stroke();
    }
  }
}
