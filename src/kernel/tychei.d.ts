declare module "seedrandom/lib/tychei.js" {
  interface Words {
    readonly a: number;
    readonly b: number;
    readonly c: number;
    readonly d: number;
  }
  export default function tychei(seed: string, options: { state: Words }): { int32(): number; state(): Words };
}
