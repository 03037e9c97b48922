from arena.games.boids.reception.reception import BoidsReception

RECEPTION = BoidsReception
