#include <malloc.h>

#include <opencv2/core/utils/logger.hpp>

extern "C" void native_silence_opencv() { cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT); }

// A goroutine wanders over threads, and glibc would keep a heap of OpenCV's freed buffers for each.
// This runs before Go starts its first.
__attribute__((constructor)) static void share_one_heap() { mallopt(M_ARENA_MAX, 1); }
