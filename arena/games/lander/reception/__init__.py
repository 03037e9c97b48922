from arena.games.lander.reception.reception import LanderReception

RECEPTION = LanderReception
