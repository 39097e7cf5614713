#include "lock.h"

#ifdef _WIN32
#include <windows.h>

static CRITICAL_SECTION section;

void lock_create(void) { InitializeCriticalSection(&section); }
void lock_destroy(void) { DeleteCriticalSection(&section); }
void lock_acquire(void) { EnterCriticalSection(&section); }
void lock_release(void) { LeaveCriticalSection(&section); }
#else
#include <pthread.h>

static pthread_mutex_t mutex;

void lock_create(void) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(&mutex, &attributes);
  pthread_mutexattr_destroy(&attributes);
}

void lock_destroy(void) { pthread_mutex_destroy(&mutex); }
void lock_acquire(void) { pthread_mutex_lock(&mutex); }
void lock_release(void) { pthread_mutex_unlock(&mutex); }
#endif
