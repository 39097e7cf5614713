// The one recursive lock that keeps threads out of each other's JavaScript.
#pragma once

void lock_create(void);
void lock_destroy(void);
void lock_acquire(void);
void lock_release(void);
