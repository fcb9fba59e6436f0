import type { ReportPicture } from "../../../../schemas/api/report.js";

function drawn(shape: ReportPicture["shapes"][number]) {
  const tone = `tone-${shape.tone}`;
  if (shape.kind === "line")
    return <line class={tone} x1={shape.x1} y1={shape.y1} x2={shape.x2} y2={shape.y2} stroke-width={shape.width} />;
  if (shape.kind === "circle")
    return <circle class={shape.hollow ? `${tone} hollow` : tone} cx={shape.x} cy={shape.y} r={shape.radius} />;
  return (
    <text class={tone} x={shape.x} y={shape.y} font-size={shape.size} text-anchor={shape.anchor}>
      {shape.text}
    </text>
  );
}

export function Picture({ picture: { width, height, description, caption, shapes } }: { picture: ReportPicture }) {
  return (
    <figure class="picture">
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={description}>
        {shapes.map(drawn)}
      </svg>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
