import type { Object3D } from 'three';
import type { Actor } from '../actor.js';
import type { SceneLink, World } from '../world.js';
import { Attachments } from './attachments.js';
import { rootOf, worldPlace } from './place.js';

/** An actor with no move, which stands in for an object that the game moves. */
interface StandIn {
  actor: Actor;
  heading: number;
  inScene: boolean;
}

const isInScene = (object: Object3D) => 'isScene' in rootOf(object);

/** Ties a world to three.js objects, in both directions. */
export class ThreeLink implements SceneLink {
  readonly #world: World;
  readonly #attachments: Attachments;
  readonly #standIns = new Map<Object3D, StandIn>();

  constructor(world: World) {
    this.#world = world;
    this.#attachments = new Attachments(world);
  }

  isAttached(object: Object3D): boolean {
    return !!this.#attachments.actorOf(object);
  }

  attach(object: Object3D, actor: Actor, turnNow: boolean): void {
    this.#attachments.add(object, actor, turnNow);
  }

  detach(object: Object3D): void {
    this.#attachments.delete(object);
    this.#lose(object);
  }

  actorFor(object: Object3D): Actor {
    const attached = this.#attachments.actorOf(object);
    if (attached) return attached;
    const standIn = this.#standIns.get(object);
    if (standIn && this.#world.contains(standIn.actor)) {
      this.#follow(object, standIn);
      return standIn.actor;
    }
    const place = worldPlace(object, this.#world.up);
    const actor = this.#world.add(place);
    this.#standIns.set(object, { actor, heading: place.heading, inScene: isInScene(object) });
    return actor;
  }

  standIns(): Actor[] {
    return [...this.#standIns.values()].map(({ actor }) => actor).filter((actor) => this.#world.contains(actor));
  }

  read(): number {
    if (this.#standIns.size) this.#followAll();
    return this.#attachments.ask(0);
  }

  write(answered = false): void {
    this.#attachments.write(answered);
  }

  writeActor(actor: Actor): void {
    this.#attachments.writeActor(actor);
  }

  #followAll(): void {
    for (const [object, standIn] of this.#standIns) {
      const inScene = isInScene(object);
      if (!this.#world.contains(standIn.actor) || (standIn.inScene && !inScene)) this.#lose(object);
      else this.#follow(object, standIn);
      standIn.inScene = inScene;
    }
  }

  #follow(object: Object3D, standIn: StandIn): void {
    const { actor } = standIn;
    const { position, heading } = worldPlace(object, this.#world.up);
    // Only a teleport can turn it. One on the spot leaves the step after it to be read as velocity.
    if (heading !== standIn.heading) actor.teleport(actor.position, heading);
    standIn.heading = heading;
    actor.correct(position);
  }

  #lose(object: Object3D): void {
    const actor = this.#standIns.get(object)?.actor;
    if (actor && this.#world.contains(actor)) actor.remove();
    this.#standIns.delete(object);
  }
}
