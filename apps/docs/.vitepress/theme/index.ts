import "katex/dist/katex.min.css";
import type { Theme } from "vitepress";
import DefaultTheme from "vitepress/theme";
import { defineAsyncComponent, h } from "vue";
import "./palette.css";
import "./pages.css";
import "./controls.css";

const HeroFigure = defineAsyncComponent(() => import("../../src/home/HeroFigure.vue"));
const ArrayExplorer = defineAsyncComponent(() => import("../../src/explorer/ArrayExplorer.vue"));

export default {
  extends: DefaultTheme,
  Layout: () => h(DefaultTheme.Layout, null, { "home-hero-image": () => h(HeroFigure) }),
  enhanceApp({ app }) {
    app.component("ArrayExplorer", ArrayExplorer);
  },
} satisfies Theme;
